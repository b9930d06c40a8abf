import { shareAName } from '../../sim/core/bans.ts';
import type { Game, PlayerInfo } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { oncePerKnobs } from '../../sim/core/knobs.ts';
import { contentOf } from '../../sim/tactics/records/chronicle.ts';
import { recordedNames } from '../../sim/tactics/records/metrics.ts';
import { loadTacticsData } from '../../sim/tactics/ruleset/load-data.ts';
import { Ruleset } from '../../sim/tactics/ruleset/ruleset.ts';
import { firstFault } from '../../sim/tactics/ruleset/validate.ts';
import type { TacticsData } from '../../sim/tactics/schema/tactics-data.ts';
import { mctsPlayerInfo } from '../search/mcts-settings.ts';
import { DEFAULT_EXPERIMENT, SUMMARY } from './experiment.ts';
import { loneBattleOf, loneBattleOptions } from './lone-battle.ts';
import { playTactics } from './play.ts';
import { SEARCH_DEFAULTS } from './search.ts';

const VERSION = '2';

function playersOf(data: TacticsData): Record<string, PlayerInfo> {
  const options = loneBattleOptions(data);
  const mcts = mctsPlayerInfo(SEARCH_DEFAULTS);
  return {
    veteran: { description: 'Minds threat ranges, focuses its fire and heals.', options },
    novice: { description: 'Goes for the most damage, and makes seeded mistakes.', options },
    mcts: { ...mcts, options: { ...mcts.options, ...options } },
  };
}

/** The tactics campaign, with any folders of data files laid over its own. */
export function loadTactics(overlays: readonly string[] = []): Game {
  const data = loadTacticsData(overlays);
  const rulesetFor = oncePerKnobs((knobs) => new Ruleset(data.withKnobs(knobs)));
  const { tactics, supplies, gear } = data.defaults;
  return {
    name: 'tactics',
    version: VERSION,
    dataDigest: data.digest,
    seats: { min: 1, max: 1 },
    cooperative: true,
    knobs: data.knobs,
    data: data.overlays,
    players: playersOf(data.defaults),
    records: recordedNames(data.defaults),
    content: contentOf(data.defaults),
    bans: shareAName(tactics, supplies, gear) ? [] : ['tactic', 'item', 'bought'],
    defaultExperiment: DEFAULT_EXPERIMENT,
    summary: SUMMARY,
    withData: (folder) => loadTactics([...overlays, folder]),
    checkSetup({ knobs, options }) {
      const fault = firstFault(data.withKnobs(knobs));
      if (fault) throw new InputError(fault.join(': with these knobs, '));
      loneBattleOf(data.defaults, options[0]);
    },
    play: (match, record) => playTactics(rulesetFor(match.knobs), match, record),
  };
}
