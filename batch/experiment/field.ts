// The values of one player option that meet in `matchups`, and how a large field of them is dealt to tables.
import type { PlayerOptions } from '../../sim/core/game.ts';
import { Random } from '../../sim/core/random.ts';
import type { Field, Player } from './experiment.ts';

type Value = PlayerOptions[string];

export function withValue(player: Player, option: string, value: Value): Player {
  if (option === 'player') return { ...player, ai: String(value) };
  return { ...player, options: { ...player.options, [option]: value } };
}

/** A player's value, as results name it. */
export const valueName = ({ ai, options }: Player, option: string): string =>
  option === 'player' ? ai : String(options[option]);

/** Matches come seed by seed, so one deal serves a whole round. */
const lastDeals = new WeakMap<Field, { seed: number; standIns: Map<string, Value> }>();

/** A shuffle, as the value that takes each one's place. */
function deal({ values }: Field, seed: number): Map<string, Value> {
  const order = new Random(seed, 'schedule').shuffle([...values]);
  return new Map(values.map((value, at) => [String(value), order[at]]));
}

/** A table's players on one seed. A mirror match keeps its own value. */
export function dealtPlayers(field: Field, players: readonly Player[], seed: number): readonly Player[] {
  const names = players.map((player) => valueName(player, field.option));
  if (names[0] === names[1]) return players;
  let last = lastDeals.get(field);
  if (last?.seed !== seed) last = { seed, standIns: deal(field, seed) };
  lastDeals.set(field, last);
  const { standIns } = last;
  return players.map((player, seat) => withValue(player, field.option, standIns.get(names[seat]) as Value));
}
