import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { compareSides } from '../analysis/compare/compare.ts';
import type { Comparison } from '../analysis/compare/results.ts';
import { openWherePossible, type Side, sideOf, withBaselineSide } from '../analysis/compare/side.ts';
import type { Definitions } from '../analysis/scope/scope.ts';
import { type Baseline, readBaseline } from '../batch/store/baseline/read.ts';
import { type Batch, countGames, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { comparisonReport } from '../reports/sections/comparison.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { StoreOptions } from './options.ts';
import { checkOutputs, type OutputOptions, writeReportFiles } from './outputs.ts';

export type CompareOptions = StoreOptions & Omit<OutputOptions, 'junit' | 'replays' | 'signal'>;

type Games = { baseline: Baseline } | { batch: Batch; store: Store };

const namesFile = (name: string): boolean => /\.json$/i.test(name) || (existsSync(name) && statSync(name).isFile());

async function storedGames(store: Store, name: string): Promise<Games> {
  const batch = await findBatch(store, name);
  if ((await countGames(store, batch)).played === 0) {
    throw new InputError(`${batch.name} has no finished match to compare. Name another batch.`);
  }
  return { batch, store };
}

async function withSide<Result>(
  games: Games,
  definitions: Definitions,
  work: (side: Side) => Promise<Result>,
): Promise<Result> {
  if ('baseline' in games) return withBaselineSide(games.baseline, definitions, work);
  return work(sideOf(await openWherePossible(games.store, games.batch, definitions)));
}

function compareGames(a: Games, b: Games): Promise<Comparison> {
  const { experiment } = 'baseline' in b ? b.baseline : b.batch;
  return withSide(a, experiment, (first) => withSide(b, experiment, (second) => compareSides(first, second)));
}

function compareNamed(a: string, b: string, db?: string): Promise<Comparison> {
  const [first, second] = [a, b].map((name) => (namesFile(name) ? { baseline: readBaseline(name) } : undefined));
  if (first && second) return compareGames(first, second);
  return new StoreFile(db).read(async (store) =>
    compareGames(first ?? (await storedGames(store, a)), second ?? (await storedGames(store, b))),
  );
}

/**
 * What moved from `a` to `b`, and which knobs differ. The gates and metrics are those of `b`.
 * @param a A stored batch, named as for `gate`, or the path of a baseline file. So is `b`.
 */
export async function compareBatches(a: string, b: string, options: CompareOptions = {}): Promise<Comparison> {
  checkOutputs(options, { 'a file to compare': [a, b].filter(namesFile) });
  const comparison = await compareNamed(a, b, options.db);
  const names = [basename(comparison.a.name), 'vs', basename(comparison.b.name)];
  return { ...comparison, ...(await writeReportFiles(comparisonReport(comparison), options, names)) };
}
