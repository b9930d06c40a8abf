import { shareAName } from '../../sim/core/bans.ts';
import type { Game, PlayerInfo } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { type Knob, oncePerKnobs } from '../../sim/core/knobs.ts';
import { contentOf } from '../../sim/empire/records/match-chronicle.ts';
import { RECORDED_NAMES } from '../../sim/empire/records/metrics.ts';
import { loadEmpireData } from '../../sim/empire/ruleset/load-data.ts';
import { compileRuleset, type Ruleset } from '../../sim/empire/ruleset/ruleset.ts';
import { findKnobFaults } from '../../sim/empire/ruleset/validate.ts';
import type { EmpireData } from '../../sim/empire/schema/empire-data.ts';
import { MAX_SEATS } from '../../sim/empire/schema/fields.ts';
import { mctsPlayerInfo, mostTrees } from '../search/mcts-settings.ts';
import { DEFAULT_EXPERIMENT, SUMMARY } from './experiment.ts';
import { WEIGHT_OPTIONS } from './personality-options.ts';
import { PLANNER_DEFAULTS } from './planning/planner.ts';
import { playEmpire } from './play.ts';

const VERSION = '3';

function playersOf({ personalities }: EmpireData): Record<string, PlayerInfo> {
  const options = { personality: { choices: personalities.map(({ id }) => id) }, ...WEIGHT_OPTIONS };
  const mcts = mctsPlayerInfo(PLANNER_DEFAULTS);
  return {
    mcts: { ...mcts, options: { ...mcts.options, ...options } },
    scripted: { description: 'Follows a personality, by default one drawn from the seed.', options },
    random: { description: 'Gives any command that the rules allow.', options: {} },
  };
}

/** Adds to each building's cost knob what it can be upgraded to. */
function describeUpgrades(knobs: readonly Knob[], { buildings }: Ruleset): Knob[] {
  const notes = new Map(
    buildings.map(({ id, upgradesTo }) => [
      `buildings.${id}.cost`,
      upgradesTo.length === 0
        ? 'It has no upgrade.'
        : `It can be upgraded to ${upgradesTo.map((upper) => upper.id).join(' or ')}.`,
    ]),
  );
  return knobs.map((knob) =>
    notes.has(knob.name) ? { ...knob, description: `${knob.description} ${notes.get(knob.name)}` } : knob,
  );
}

/** The empire game, with any folders of data files laid over its own. */
export function loadEmpire(overlays: readonly string[] = []): Game {
  const data = loadEmpireData(overlays);
  const rulesetFor = oncePerKnobs((knobs) => compileRuleset(data.withKnobs(knobs)));
  // A search checks thousands of line-ups under the same knobs.
  const faultsFor = oncePerKnobs((knobs) => findKnobFaults(data.withKnobs(knobs)));
  const { units, buildings, techs } = data.defaults;
  return {
    name: 'empire',
    version: VERSION,
    dataDigest: data.digest,
    seats: { min: 2, max: MAX_SEATS },
    knobs: describeUpgrades(data.knobs, compileRuleset(data.withKnobs({}))),
    data: data.overlays,
    players: playersOf(data.defaults),
    records: RECORDED_NAMES,
    content: contentOf(data.defaults),
    bans: shareAName(units, buildings, techs) ? [] : ['trained', 'built', 'researched'],
    defaultExperiment: DEFAULT_EXPERIMENT,
    summary: SUMMARY,
    withData: (folder) => loadEmpire([...overlays, folder]),
    checkSetup({ knobs }) {
      const faults = faultsFor(knobs);
      const isChanged = (path: string): boolean =>
        data.knobs.some((knob) => knob.name === path && knob.default !== knobs[path]);
      const fault = faults.find(({ path }) => isChanged(path)) ?? faults[0];
      if (fault) throw new InputError(`${fault.path}: with these knobs, ${fault.problem}`);
    },
    usableThreads: (setup) => mostTrees(setup, PLANNER_DEFAULTS),
    play: (match, record) => playEmpire(rulesetFor(match.knobs), match, record),
  };
}
