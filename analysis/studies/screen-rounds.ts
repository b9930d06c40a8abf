// Plans each round of a screen: which knobs the games so far make suspect, and which moves the game refuses.
import type { SeedRange } from '../../batch/experiment/experiment.ts';
import { countSeeds } from '../../batch/experiment/seeds.ts';
import {
  type Move,
  movesOf,
  type ScreenRound,
  type ScreenStudy,
  settingOf,
  signsOf,
} from '../../batch/experiment/studies/screen.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Response } from './screen.ts';

/** The share of the seeds that has been played by the end of each round. */
const ROUND_ENDS = [0.4, 0.7, 1];
const LEAST_SEEDS_FOR_ROUNDS = 50;
/** Suspects are this many errors from 0, and among this share of the knobs, or this few. */
const SUSPECT = { errors: 1.5, share: 0.1, few: 12 };

/** The last seed of each round. */
export function roundEnds(seeds: readonly SeedRange[]): number[] {
  const count = countSeeds(seeds);
  return (count < LEAST_SEEDS_FOR_ROUNDS ? [1] : ROUND_ENDS).map((share) => {
    let [left, last] = [Math.round(share * count), 0];
    for (const [from, to] of seeds.toSorted((a, b) => a[0] - b[0])) {
      if (left > 0) last = Math.min(to, from + left - 1);
      left -= to - from + 1;
    }
    return last;
  });
}

export function suspectsAmong({ knobs }: ScreenStudy, responses: readonly Response[]): number[] {
  const scores = knobs.map((_, knob) =>
    responses.reduce(
      (most, { effects }) => Math.max(most, effects[knob] ? Math.abs(effects[knob].value) / effects[knob].error : 0),
      0,
    ),
  );
  return [...knobs.keys()]
    .filter((knob) => scores[knob] >= SUSPECT.errors)
    .sort((a, b) => scores[b] - scores[a])
    .slice(0, Math.max(SUSPECT.few, SUSPECT.share * knobs.length));
}

/** A least set of some refused moves that is still refused. Bisection finds one of its members at a time. */
function conflictAmong(moves: readonly Move[], isRefused: (moves: readonly Move[]) => boolean): Move[] {
  const conflict: Move[] = [];
  for (let end = moves.length; end > 0 && (conflict.length === 0 || !isRefused(conflict)); end--) {
    for (let accepted = 0; end - accepted > 1; ) {
      const middle = (accepted + end) >> 1;
      if (isRefused([...conflict, ...moves.slice(0, middle)])) end = middle;
      else accepted = middle;
    }
    conflict.push(moves[end - 1]);
  }
  return conflict;
}

/**
 * Adds a round to a study, and tries each of its settings on the game, so that no match is refused.
 * It yields after each try, since thousands take a while.
 * @param accepts Left out for a game that refuses nothing.
 */
export function* planRound(
  earlier: ScreenStudy,
  seeds: readonly SeedRange[],
  suspects: number[],
  accepts?: (set: KnobValues) => boolean,
): Generator<void, ScreenStudy> {
  const round: ScreenRound = { lastSeed: roundEnds(seeds)[earlier.rounds.length], suspects, stuck: [], conflicts: [] };
  const study = { ...earlier, rounds: [...earlier.rounds, round] };
  if (!accepts) return study;
  const isRefused = (moves: readonly Move[]): boolean => !accepts(settingOf(study, moves));
  for (const knob of earlier.rounds.length === 0 ? study.knobs.keys() : []) {
    round.stuck.push(...[knob, ~knob].filter((move) => isRefused([move])));
    yield;
  }
  const after = earlier.rounds.at(-1)?.lastSeed ?? -1;
  for (const [first, last] of seeds.toSorted((a, b) => a[0] - b[0])) {
    for (let seed = Math.max(first, after + 1); seed <= Math.min(last, round.lastSeed); ) {
      const signs = signsOf(study, seed);
      const refused = [false, true]
        .map((isMirrored) => movesOf(signs, isMirrored))
        .find((moves) => moves.length > 0 && isRefused(moves));
      if (refused) round.conflicts.push({ fromSeed: seed, moves: conflictAmong(refused, isRefused) });
      else seed++;
      yield;
    }
  }
  return study;
}
