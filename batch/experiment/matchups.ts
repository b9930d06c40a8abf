import { isDeepStrictEqual } from 'node:util';
import type { Game, PlayerOptions } from '../../sim/core/game.ts';
import { LIMITS } from '../limits.ts';
import type { Player } from './experiment.ts';
import { playerProblem } from './players.ts';
import type { Source } from './source.ts';
import type { StudyPlan } from './study.ts';

type Value = PlayerOptions[string];

/** Every way to choose `count` of the values, keeping their order. */
function* choices(values: readonly Value[], count: number): Generator<Value[]> {
  if (count === 0) yield [];
  for (let first = 0; count > 0 && first + count <= values.length; first++) {
    for (const rest of choices(values.slice(first + 1), count - 1)) yield [values[first], ...rest];
  }
}

function withValue(player: Player, option: string, value: Value): Player {
  if (option === 'player') return { ...player, ai: String(value) };
  return { ...player, options: { ...player.options, [option]: value } };
}

function checkValues(source: Source, key: string, values: readonly Value[], seats: number): void {
  const refuse = (problem: string): never => {
    throw source.fault(['matchups', key], problem);
  };
  if (seats < 2) refuse('matchups needs two or more players. For one, use variants.');
  if (values.length < seats) refuse(`${seats} seats need at least ${seats} values of ${key}. List more.`);
  const repeated = values.map(String).find((name, index, names) => names.indexOf(name) < index);
  if (repeated !== undefined) refuse(`${key} lists ${repeated} twice. Remove one.`);
}

/** A round robin: a variant for each table of different values. */
export function planMatchups(source: Source, given: Record<string, Value[]>, players: Player[], game: Game): StudyPlan {
  const entries = Object.entries(given);
  if (entries.length !== 1) {
    throw source.fault(['matchups'], 'matchups takes one player option, as in { faction: [elves, dwarves, orcs] }.');
  }
  const [[key, values]] = entries;
  const option = key === 'ai' ? 'player' : key;
  checkValues(source, key, values, players.length);
  for (const [index, value] of values.entries()) {
    const problem = players.map((player) => playerProblem(withValue(player, option, value), game)).find(Boolean);
    if (problem) throw source.fault(['matchups', key, index], problem.text);
  }

  // Unlike players take turns at each value, or a value would get the credit for its player's skill.
  const alike = players.map((player) => withValue(player, option, values[0]));
  const shifts = alike.every((player) => isDeepStrictEqual(player, alike[0])) ? 1 : players.length;
  const variants: StudyPlan['variants'] = [];
  for (const table of choices(values, players.length)) {
    for (let shift = 0; shift < shifts; shift++) {
      const seated = [...table.slice(shift), ...table.slice(0, shift)];
      const seatedPlayers = players.map((player, seat) => withValue(player, option, seated[seat]));
      variants.push({ name: seated.join(' vs '), players: seatedPlayers, set: {} });
    }
    if (variants.length > LIMITS.variants) {
      throw source.fault(['matchups', key], `this makes more than ${LIMITS.variants} matchups. List fewer values.`);
    }
  }
  return { variants, study: { kind: 'matchups', option, values: values.map(String) } };
}
