import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { PlayerOptions } from '../../../sim/core/game.ts';
import { holdsSecret } from '../../secrets/variables.ts';
import type { Variant } from '../experiment.ts';
import { withValue } from '../field.ts';
import { LIMITS } from '../limits.ts';
import { optionValueSchema, playerProblem } from '../players.ts';
import type { Source } from '../source.ts';
import { defineStudy, type StudyContext, type StudyPlan } from './kind.ts';

export interface MatchupStudy {
  kind: 'matchups';
  /** A player option, or `player` for the players themselves. */
  option: string;
  values: string[];
  /** Set when the field is too large for a round robin, so that each seed is one round of a random schedule. */
  isSampled?: true;
}

declare module '../experiment.ts' {
  interface Studies {
    matchups: MatchupStudy;
  }
}

type Value = PlayerOptions[string];

/** Every way to choose `count` of the values, keeping their order. */
function* choices(values: readonly Value[], count: number): Generator<Value[]> {
  if (count === 0) yield [];
  for (let first = 0; count > 0 && first + count <= values.length; first++) {
    for (const rest of choices(values.slice(first + 1), count - 1)) yield [values[first], ...rest];
  }
}

function firstRepeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

function checkValues(source: Source, key: string, values: readonly Value[], seats: number): void {
  const refuse = (problem: string): never => {
    throw source.fault(['matchups', key], problem);
  };
  if (seats < 2) refuse('matchups needs two or more players. For one, use variants.');
  if (values.length < seats) refuse(`${seats} seats need at least ${seats} values of ${key}. List more.`);
  if (values.some((value) => holdsSecret(key, value)))
    refuse(`a value of ${key} holds a secret, and would name its matchups. Write '\${env:NAME}' for each.`);
  const repeated = firstRepeated(values.map(String));
  if (repeated !== undefined) refuse(`${key} lists ${repeated} twice. Remove one.`);
}

/** Every table of different values, unless there are more than `most`. */
function roundRobin(values: readonly Value[], seats: number, most: number): Value[][] | undefined {
  const tables: Value[][] = [];
  for (const table of choices(values, seats)) if (tables.push(table) > most) return undefined;
  return tables;
}

/** Tables that seat every value. Where they do not come out even, the last is filled from the first. */
const oneRound = (values: readonly Value[], seats: number): Value[][] =>
  Array.from({ length: Math.ceil(values.length / seats) }, (_, table) =>
    Array.from({ length: seats }, (_, seat) => values[(table * seats + seat) % values.length]),
  );

function plan(given: Record<string, Value[] | boolean>, { source, players, game, room }: StudyContext): StudyPlan {
  const hasMirrors = given.mirrors === true;
  const entries = Object.entries(given).filter(([key, value]) => key !== 'mirrors' || typeof value !== 'boolean');
  const [[key, values] = []] = entries;
  if (entries.length !== 1 || key === undefined || !Array.isArray(values)) {
    throw source.fault(['matchups'], 'matchups takes one player option, as in { faction: [elves, dwarves, orcs] }.');
  }
  const [option, seats] = [key === 'ai' ? 'player' : key, players.length];
  checkValues(source, key, values, seats);
  for (const [index, value] of values.entries()) {
    const problem = players.map((player) => playerProblem(withValue(player, option, value), game)).find(Boolean);
    if (problem) throw source.fault(['matchups', key, index], problem.text);
  }

  const variantOf = (seated: readonly Value[], name = seated.join(' vs ')): Variant => ({
    name,
    players: players.map((player, seat) => withValue(player, option, seated[seat])),
    set: {},
  });
  const mirrorOf = (value: Value): Variant => variantOf(new Array(seats).fill(value));
  const areAlike = mirrorOf(values[0]).players.every((player, _, [first]) => isDeepStrictEqual(player, first));
  const mirrors = (hasMirrors ? values : []).map(
    (value): Variant => ({ ...mirrorOf(value), ...(areAlike && { isMirror: true }) }),
  );
  // Unlike players take turns at each value, or a value would get the credit for its player's skill.
  const shifts = areAlike ? 1 : seats;
  const all = roundRobin(values, seats, (room - mirrors.length) / shifts);
  const tables = (all ?? oneRound(values, seats)).flatMap((table) =>
    Array.from({ length: shifts }, (_, shift) => [...table.slice(shift), ...table.slice(0, shift)]),
  );
  if (tables.length + mirrors.length > room) {
    const why = [!areAlike && 'unlike players', hasMirrors && 'mirrors', room < LIMITS.variants && 'variants'];
    throw source.fault(
      ['matchups', key],
      `even one round of these takes ${tables.length + mirrors.length} tables, and there is room for ${room}. List fewer values, or do without ${why.filter(Boolean).join(' or ')}.`,
    );
  }
  const variants = [...tables.map((table, at) => variantOf(table, all ? undefined : `table ${at + 1}`)), ...mirrors];
  const ambiguous = firstRepeated(variants.map(({ name }) => name));
  if (ambiguous !== undefined)
    throw source.fault(['matchups', key], `two matchups would be named "${ambiguous}". Take "vs" out of the values.`);
  return {
    variants,
    study: { kind: 'matchups', option, values: values.map(String), ...(!all && { isSampled: true }) },
    ...(!all && { shuffledField: { option, values } }),
  };
}

export const matchups = defineStudy({
  schema: z
    .record(
      z.string(),
      z.union([z.array(optionValueSchema).max(LIMITS.matchupValues), z.boolean()], {
        error: 'must be a list of values',
      }),
    )
    .describe("A player option's values, to play against one another. mirrors: true also plays each against itself."),
  plan,
  pools: true,
  rotatesSeats: true,
});
