import { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { idOf, stateKey } from './hashing.ts';
import { type ActionContext, RulesFault, type Table, type TurnBased } from './turn-rules.ts';

// Search plays on copies of the whole state, so it would read any secret that the game has not declared.

const SETUPS_TRIED = 64;
/** A setup with more results than this is no mere toss for who begins. */
const MOST_EVIDENT_SETUPS = 8;
const MOST_ACTIONS_TO_FIRST_CHOICE = 100;
const PROBE = { games: 3, actions: 200 };

const DECLARATIONS =
  'hidden: (state, seat) => [the arrays that the seat cannot see], or determinize() for other secrets, or hidden: false if all is open.';

/** A match, as far as looking for secrets needs it. `context.event` must be silent. */
export interface Probe<State, Move> {
  readonly game: TurnBased<State, Move>;
  readonly table: Table<State, Move>;
  readonly context: ActionContext;
}

/** Plays a state on, and gives each seat to move with its actions, before it picks the one at `pick(count)`. */
function* decisionsFrom<State, Move>(
  { game, table, context }: Probe<State, Move>,
  state: State,
  most: number,
  pick: (count: number) => number,
): Generator<{ seat: Seat; actions: readonly Move[] }> {
  const own = { ...context, rng: new Random(0, 'probe') };
  for (let step = 0; step < most && !game.outcome(state, own); step++) {
    const movers = table.toMove(state);
    const chosen: Move[] = [];
    for (const seat of [movers].flat()) {
      const actions = table.actions(state, seat);
      if (actions.length === 0) return;
      yield { seat, actions };
      chosen.push(actions[pick(actions.length)]);
    }
    table.apply(state, typeof movers === 'number' ? chosen[0] : chosen, own);
  }
}

/** Who moves, and what a seat is offered, until it first has a choice. */
function firstSight<State, Move>(probe: Probe<State, Move>, state: State, viewer: Seat): number {
  const seen: unknown[] = [];
  for (const { seat, actions } of decisionsFrom(probe, state, MOST_ACTIONS_TO_FIRST_CHOICE, () => 0)) {
    seen.push(seat, seat === viewer ? idOf(actions) : null);
    if (seat === viewer && actions.length > 1) break;
  }
  return idOf(seen);
}

/**
 * Whether a seat can tell all that setup drew from the order of play and its own legal actions, as after a toss for
 * who begins. It can if setup has few results, and no two look alike to it.
 */
function isSetupEvident<State, Move>(probe: Probe<State, Move>, seed: number, viewer: Seat): boolean {
  const setupsBySight = new Map<number, number>();
  for (let trial = 0; trial <= SETUPS_TRIED; trial++) {
    const state = probe.table.setup({ ...probe.context, rng: new Random(trial || seed, 'dice') });
    const setup = stateKey(state, false);
    if (setup === undefined) return false;
    const sight = firstSight(probe, state, viewer);
    if ((setupsBySight.get(sight) ?? setup) !== setup) return false;
    if (setupsBySight.set(sight, setup).size > MOST_EVIDENT_SETUPS) return false;
  }
  return true;
}

/** Call it for a searching seat, in a game that has not said what is hidden and whose setup drew chance on this seed. */
export function refuseSecretSetup<State, Move>(probe: Probe<State, Move>, seed: number, seat: Seat): void {
  if (isSetupEvident(probe, seed, seat)) return;
  const fault = `setup() draws chance, and the game does not say what is hidden, so ${probe.context.players[seat]} would see every hand and deck`;
  throw new RulesFault('hidden-information', `${fault}. Add ${DECLARATIONS}`);
}

/** Call it where a searching seat is to choose, in a game that has not said what is hidden. */
export function refuseWithheld<State, Move>({ table, context }: Probe<State, Move>, state: State, seat: Seat): void {
  const [path] = table.withheld?.(state, seat).keys() ?? [];
  if (path === undefined) return;
  const fault = `playerView hides ${path} from seat ${seat}, but ${context.players[seat]} would see it`;
  throw new RulesFault('hidden-information', `${fault}. Export { boardgame: yourGame } with ${DECLARATIONS}`);
}

/** Looks for what a match would refuse, in a few setups and random games, so that a batch is refused before it begins. */
export function refuseUndeclaredSecrets<State, Move>(probe: Probe<State, Move>, searchers: readonly Seat[]): void {
  const { table, context } = probe;
  for (let seed = 1; seed <= PROBE.games; seed++) {
    const rng = new Random(seed, 'dice');
    const { position } = rng;
    const state = table.setup({ ...context, rng });
    const drewChance = rng.position !== position;
    for (const { seat } of decisionsFrom(probe, state, table.withheld ? PROBE.actions : 0, (count) => rng.int(count))) {
      if (searchers.includes(seat)) refuseWithheld(probe, state, seat);
    }
    if (drewChance) for (const seat of searchers) refuseSecretSetup(probe, seed, seat);
  }
}
