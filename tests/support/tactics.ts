import { loadTactics } from '../../ai/tactics/game.ts';
import { playMatch } from '../../batch/match/play-match.ts';
import { effectiveKnobs } from '../../sim/core/knobs.ts';
import { ATTACK, command, legalCommands, supplyVerb, tacticVerb, WAIT } from '../../sim/tactics/battle/commands.ts';
import { begin, deploy } from '../../sim/tactics/battle/deploy.ts';
import { Reach } from '../../sim/tactics/battle/movement.ts';
import { endPhase, nextTurn, perform } from '../../sim/tactics/battle/phases.ts';
import { PARTY } from '../../sim/tactics/battle/state.ts';
import { Party } from '../../sim/tactics/campaign/party.ts';
import { pointName } from '../../sim/tactics/map/cells.ts';
import { loadTacticsData } from '../../sim/tactics/ruleset/load-data.ts';
import { byId, Ruleset } from '../../sim/tactics/ruleset/ruleset.ts';
import { firstFault } from '../../sim/tactics/ruleset/validate.ts';
import { tacticsSchema } from '../../sim/tactics/schema/tactics-data.ts';

export const shipped = loadTacticsData().defaults;

/** Dice that always give this roll, from 0 to 99. A blow lands when the roll is below its chance. */
export const rolling = (roll) => ({ int: () => roll });

const BASE = { hp: 40, mp: 20, attack: 20, defence: 20, mind: 20, agility: 10, movement: 3 };
const kind = (id, more = {}) => ({
  id,
  glyph: 'x',
  moves_by: 'foot',
  weapon: 'sword',
  base: BASE,
  growth: {},
  ...more,
});

/** Classes with round numbers: each does 10 to another. A sage knows every shipped tactic. */
const CLASSES = [
  kind('walker'),
  kind('bowman', { min_range: 2, max_range: 2 }),
  kind('horseman', { moves_by: 'horse' }),
  kind('boatman', { moves_by: 'boat' }),
  kind('sage', { tactics: Object.fromEntries(shipped.tactics.map(({ id }) => [id, 1])) }),
  kind('page', { growth: { hp: 2.5, attack: 1 }, tactics: { mend: 2 }, promotion: { to: 'knight', level: 4 } }),
  kind('knight', { base: { ...BASE, attack: 30 }, growth: { hp: 2.5, attack: 1 } }),
];

export const foe = (at, more = {}) => ({ id: 'foe', class: 'walker', at, ...more });

/**
 * The shipped rules, terrain, tactics and items, around one battle of a test's own. `officers` is by id, and those
 * who join take the start cells in order.
 */
export function testRules({ officers = { hero: {} }, rules = {}, ...battle } = {}) {
  const data = tacticsSchema.parse({
    ...shipped,
    ...rules,
    classes: CLASSES,
    officers: Object.entries(officers).map(([id, more]) => ({ id, class: 'walker', level: 1, ...more })),
    parties: [],
    chapters: [{ id: 'only', battles: ['test'] }],
    battles: [
      {
        ...{ id: 'test', name: 'Test', map: ['........', '........', '........'], turn_limit: 9, level: 1 },
        ...{ objective: { goal: 'defeat_all' }, joins: Object.keys(officers), sortie_limit: 6, start: 'a1:a3' },
        ...{ enemies: [foe('b1')], reward: {} },
        ...battle,
      },
    ],
  });
  const fault = firstFault(data);
  if (fault) throw new Error(fault.join(': '));
  return new Ruleset(data);
}

/** A test's battle at its first phase, and ways to play it by hand, by names of units and cells. */
export function field({ items = {}, flags = [], ...keys } = {}) {
  const rules = testRules(keys);
  const plan = rules.plan('test');
  const party = new Party(rules);
  party.join(plan.data.joins);
  party.receive({ gold: 0, items });
  for (const flag of flags) party.flags.add(flag);
  const battle = deploy(rules, plan, party);
  begin(battle);

  const reach = new Reach();
  const nameOf = (cell) => (cell < 0 ? undefined : pointName(battle.map.pointOf(cell)));
  const unit = (who) => (typeof who === 'number' ? who : battle.cast.findIndex(({ name }) => name === who));
  const verbOf = (name) => {
    const tactic = rules.tactics.find(({ id }) => id === name);
    return (
      { wait: WAIT, attack: ATTACK }[name] ?? (tactic ? tacticVerb(tactic) : supplyVerb(byId(rules.supplies, name)))
    );
  };
  const spell = (who, verb, target = who, cell = nameOf(battle.cell[unit(who)])) =>
    command(unit(who), battle.map.cellsOf(cell)[0], verbOf(verb), unit(target));
  const may = (who, ...rest) => legalCommands(battle, unit(who), reach).includes(spell(who, ...rest));
  const hand = {
    ...{ battle, party, unit, spell, may },
    dice: rolling(0),
    of: (who, column) => battle[column][unit(who)],
    set: (who, column, value) => battle[column].fill(value, unit(who), unit(who) + 1),
    at: (who) => nameOf(battle.cell[unit(who)]),
    reach(who) {
      reach.find(battle, unit(who));
      return [...reach.cells.subarray(0, reach.count)].map(nameOf).sort().join(' ');
    },
    act(...words) {
      if (!may(...words)) throw new Error(`${words.join(' ')} is not legal`);
      perform(battle, spell(...words), hand.dice);
    },
    move: (who, cell) => hand.act(who, 'wait', who, cell),
    /** Ends so many phases, two to a turn. */
    pass(phases = 1) {
      for (let left = phases; left > 0; left--) {
        const closesTurn = battle.phase !== PARTY;
        endPhase(battle);
        if (closesTurn && !battle.ending) nextTurn(battle);
      }
    },
  };
  return hand;
}

export const tactics = loadTactics();
const DEFAULT_KNOBS = effectiveKnobs(tactics.knobs);

/** Plays one match through the harness's recorder. */
export function playOnce(ai, seed, { options = {}, set, turnLimit = 300, frame, game = tactics, banned = [] } = {}) {
  const knobs = set || game !== tactics ? effectiveKnobs(game.knobs, set) : DEFAULT_KNOBS;
  return playMatch(game, { seed, knobs, players: [{ ai, options }], turnLimit, banned: [banned] }, frame);
}
