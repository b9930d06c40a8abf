import { InputError } from '../../../sim/core/input-error.ts';
import type { Experiment, Shard } from '../../experiment/experiment.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { playsInRounds } from '../../experiment/study.ts';
import type { NewBatch } from '../../store/batches.ts';
import { type PlannedMatch, plannedMatches } from '../plan.ts';

/** Reads "2/8". */
function parseShard(text: string): Shard {
  const [index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= LIMITS.shards) return { index, count };
  throw new InputError(
    `--shard: it cannot be "${text}". Write 2/8 for the second of eight, counting from 1, with at most ${LIMITS.shards} in all.`,
  );
}

/** The planned matches that fall to the experiment's shard, or all of them if it is none. */
export function* ownMatches(experiment: Experiment): Generator<PlannedMatch> {
  const { index, count } = experiment.shard ?? { index: 1, count: 1 };
  let seed: number | undefined;
  let seedsBegun = 0;
  let turn = 0;
  for (const match of plannedMatches(experiment)) {
    // Each seed's deal begins one shard further on, or a slow variant could always fall to the same one.
    if (match.seed !== seed) [seed, turn] = [match.seed, seedsBegun++];
    if (turn++ % count === index - 1) yield match;
  }
}

export function countOwnMatches({ experiment, planned }: Pick<NewBatch, 'experiment' | 'planned'>): number {
  if (!experiment.shard) return planned;
  let count = 0;
  for (const _ of ownMatches(experiment)) count++;
  return count;
}

/** The experiment as one of its shards, which is named as in --shard. */
export function asShard(experiment: Experiment, text: string): Experiment {
  if (experiment.untilDecided) {
    throw new InputError(
      '--shard: until_decided looks at all the matches before it adds more, so it cannot be split. Use --queue, or a fixed number of seeds.',
    );
  }
  if (playsInRounds(experiment)) {
    throw new InputError(
      `--shard: ${experiment.study?.kind} plans each round from the games before it, so it cannot be split. Use --queue.`,
    );
  }
  return { ...experiment, shard: parseShard(text) };
}
