// Combos: every pair is scored on what the names' own lifts leave unexplained, and the best are fitted together.
import { clearAmong, clearSign, intervalAt, rounded, roundedInterval } from '../statistics/effects.ts';
import type { Holdings } from './holdings.ts';
import { fitLifts, type LiftModel, type Selection } from './lifts.ts';
import type { ContentPair } from './results.ts';
import { leanOf } from './table.ts';

export const MOST_NAMES_PAIRED = 2_000;
export const PAIRS_SHOWN = 20;
/** A pair that fewer sides had cannot show anything. */
const LEAST_SIDES = 10;

interface Candidate {
  names: [number, number];
  sides: number;
  score: number;
}

function scorePairs(
  { design, effects, offsets, arrivals }: LiftModel,
  names: readonly number[],
  own: number,
): Candidate[] {
  const [rows, entries, residuals] = [design.rows.values, design.entries.values, design.residuals(effects)];
  const owners = design.totals(residuals.map(() => 1));
  const commonest = [...names.keys()]
    .slice(0, own)
    .sort((a, b) => owners[b] - owners[a] || a - b)
    .slice(0, MOST_NAMES_PAIRED);
  const { length: size } = commonest;
  const ranks = new Int32Array(design.columns).fill(-1);
  for (const [rank, column] of commonest.entries()) ranks[column] = rank;
  const [counts, totals] = [new Int32Array(size * size), new Float32Array(size * size)];
  for (let row = 0; row < residuals.length; row++) {
    // Entries are in the order of their arrival, so the later one completes the pair.
    for (let later = rows[row]; later < rows[row + 1]; later++) {
      const a = ranks[entries[later]];
      const residual = residuals[row] - (offsets && arrivals[later] >= 0 ? offsets[later] : 0);
      for (let earlier = rows[row]; a >= 0 && earlier < later; earlier++) {
        const b = ranks[entries[earlier]];
        if (b < 0) continue;
        const cell = Math.max(a, b) * size + Math.min(a, b);
        counts[cell]++;
        totals[cell] += residual;
      }
    }
  }
  const candidates: Candidate[] = [];
  counts.forEach((sides, cell) => {
    const [a, b] = [commonest[cell % size], commonest[Math.floor(cell / size)]];
    if (Math.min(sides, owners[a] - sides, owners[b] - sides) < LEAST_SIDES) return;
    candidates.push({
      names: [names[Math.min(a, b)], names[Math.max(a, b)]],
      sides,
      score: Math.abs(totals[cell]) / Math.sqrt(sides),
    });
  });
  return candidates;
}

/**
 * The pairs that stand out most, the surest first.
 * @param own How many of the selection's names are of the kind in question. The rest are only allowed for.
 * @param kinds How many kinds share the risk of a false lean.
 */
export function findPairs(
  holdings: Holdings,
  selection: Selection,
  own: number,
  kinds: number,
): { pairs: ContentPair[]; tested: number } {
  const candidates = scorePairs(fitLifts(holdings, selection), selection.names, own);
  const best = candidates.sort((a, b) => b.score - a.score).slice(0, PAIRS_SHOWN);
  const { lifts } = fitLifts(holdings, { ...selection, pairs: best.map(({ names }) => names) });
  const confidence = clearAmong(candidates.length * kinds);
  const fitted = best.flatMap((candidate, at) => {
    const lift = lifts[selection.names.length + at];
    return lift ? [{ ...candidate, lift }] : [];
  });
  const pairs = fitted
    .sort((a, b) => Math.abs(b.lift.value) / b.lift.error - Math.abs(a.lift.value) / a.lift.error)
    .map(
      ({ names: [a, b], sides, lift }): ContentPair => ({
        kind: holdings.names[a].kind,
        names: [holdings.names[a].name, holdings.names[b].name],
        seats: sides,
        synergy: rounded(lift.value),
        // These were picked for standing out, so only an interval that allows for all the pairs can be trusted.
        interval: roundedInterval(intervalAt(lift, confidence)),
        lean: leanOf(clearSign(lift, confidence)),
      }),
    );
  return { pairs, tested: candidates.length };
}
