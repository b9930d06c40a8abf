import type { Game, PlayerInfo } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { oncePerKnobs } from '../../sim/core/knobs.ts';
import { contentOf, RECORDED_NAMES } from '../../sim/siege/records/metrics.ts';
import { loadSiegeData } from '../../sim/siege/ruleset/load-data.ts';
import { compileRuleset } from '../../sim/siege/ruleset/ruleset.ts';
import { CROWDS, type SiegeData, STYLES, type StyleName } from '../../sim/siege/ruleset/schema.ts';
import { firstFault } from '../../sim/siege/ruleset/validate.ts';
import { DEFAULT_EXPERIMENT } from './experiment.ts';
import { playSiege } from './play.ts';

const VERSION = '2';

const DESCRIPTIONS: Record<StyleName, string> = {
  generalist: 'Fights when the base is threatened, and otherwise does every chore.',
  timed: 'Fights from a distance, and dashes just before a blow lands.',
  spam: 'Fights as timed does, but mashes the dash.',
  builder: 'Harvests, keeps the base standing under siege, and fights only at the last.',
  fighter: 'Meets every enemy up close, and crafts weapons.',
  support: 'Marks enemies, and crosses the arena to revive an ally.',
};

function playersOf({ loadouts }: SiegeData): Record<string, PlayerInfo> {
  const options = { loadout: { choices: loadouts.map(({ id }) => id) } };
  return Object.fromEntries(STYLES.map((style) => [style, { description: DESCRIPTIONS[style], options }]));
}

/** The siege, with any folders of data files laid over its own. */
export function loadSiege(overlays: readonly string[] = []): Game {
  const data = loadSiegeData(overlays);
  const rulesetFor = oncePerKnobs((knobs) => compileRuleset(data.withKnobs(knobs)));
  return {
    name: 'siege',
    version: VERSION,
    dataDigest: data.digest,
    seats: { min: 1, max: CROWDS.length },
    cooperative: true,
    knobs: data.knobs,
    data: data.overlays,
    players: playersOf(data.defaults),
    records: RECORDED_NAMES,
    content: contentOf(data.defaults),
    defaultExperiment: DEFAULT_EXPERIMENT,
    withData: (folder) => loadSiege([...overlays, folder]),
    checkSetup({ knobs }) {
      const [path, problem] = firstFault(data.withKnobs(knobs)) ?? [];
      if (path) throw new InputError(`${path}: with these knobs, ${problem}`);
    },
    play: (match, record) => playSiege(rulesetFor(match.knobs), match, record),
  };
}
