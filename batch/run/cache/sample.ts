import { Random } from '../../../sim/core/random.ts';
import type { StoreFile } from '../../store/store-file.ts';
import { tableOf } from '../../store/tables.ts';
import { type Digests, describeMatch } from '../reference-matches.ts';
import { countHeld, type Holding } from './held.ts';

const LEAST_SAMPLE = 2;
const LARGEST_SAMPLE = 32;

/** How many of the matches that a job takes it plays again: 2 of 10, 5 of 100, 15 of 1,000. */
export const sampleSize = (taken: number): number =>
  Math.min(Math.max(LEAST_SAMPLE, Math.floor(Math.sqrt(taken) / 2)), LARGEST_SAMPLE, taken);

/**
 * A systematic sample from each source, spread over its variants.
 * @param least How many a source must give, whatever its share of `size`.
 * @param seed Another for each batch, so that a source which is used again is tested on other matches.
 */
export function drawSample(
  holdings: readonly Holding[],
  size: number,
  least: (holding: Holding) => number,
  seed: number,
): Holding[] {
  const random = new Random(seed, 'cache');
  let [left, unseen] = [size, countHeld(holdings)];
  return holdings.map((holding) => {
    const { source, matches } = holding;
    const count = Math.min(Math.max(least(holding), Math.floor((left * matches.length) / unseen)), matches.length);
    [left, unseen] = [left - count, unseen - matches.length];
    const sorted = matches.toSorted(({ match: a }, { match: b }) =>
      a.variant < b.variant ? -1 : +(a.variant > b.variant),
    );
    const start = random.int(matches.length);
    const picks = Array.from({ length: count }, (_, at) => Math.floor((start + at * matches.length) / count));
    return { source, matches: picks.map((pick) => sorted[pick]) };
  });
}

async function digestsAt(file: StoreFile, batchId: number, ids: readonly number[]): Promise<Digests> {
  const rows = await file.read((store) =>
    store.all<{ id: number; digest: string }>(
      `SELECT match_id AS id, digest FROM ${tableOf(batchId, 'matches')} WHERE match_id IN (${ids.join(', ')})`,
    ),
  );
  return Object.fromEntries(rows.map(({ id, digest }) => [id, digest]));
}

/** How a sample, now stored in a batch, fails to bear out its source. */
export async function faultIn(
  { source, matches }: Holding,
  file: StoreFile,
  batchId: number,
): Promise<string | undefined> {
  if (matches.length === 0) return undefined;
  const played = await digestsAt(
    file,
    batchId,
    matches.map(({ match }) => match.id),
  );
  const stored = await digestsAt(
    source.file,
    source.batch.id,
    matches.map(({ from }) => from),
  );
  const { match } = matches.find(({ match, from }) => played[match.id] !== stored[from]) ?? {};
  return (
    match &&
    `${describeMatch(match)} ${played[match.id] ? 'does not go as it did' : 'crashes or hangs, as it did not'} in ${source.batch.name}`
  );
}
