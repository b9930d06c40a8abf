// Content that arrives during a game may go to the side that is winning anyway. So each arrival is credited only with
// what its side did beyond the others that were still playing, and stood alike, at that time (Robins' g-estimation).
import { cholesky, dot, solveSymmetric } from '../statistics/cholesky.ts';
import type { Design } from '../statistics/design.ts';
import { median } from '../statistics/intervals.ts';
import type { Holdings } from './holdings.ts';

const FEATURES = 7;
const RIDGE = 0.5;
const MOST_SAMPLED = 2_000;

/** A design whose rows are some of the sides of a batch's games. */
export interface ContentDesign {
  design: Design;
  /** By row, its side. */
  sides: Int32Array;
  /** By entry, its place among the names held if it arrived in play, and otherwise -1. */
  arrivals: Int32Array;
}

/** Where a period's leads lie, and how far they spread. */
function scaleOf({ sides: { leads }, periods }: Holdings, { design, sides }: ContentDesign, period: number): number[] {
  const stride = 2 * Math.floor(design.outcomes.length / MOST_SAMPLED / 2) + 1;
  const seen: number[] = [];
  for (let row = 0; row < design.outcomes.length; row += stride)
    seen.push(leads.values[sides[row] * periods.count + period]);
  const known = seen.filter(Number.isFinite);
  // A side with no rival has no lead, and is measured against the usual standing.
  const centre = design.outcomes.length === design.strata.length - 1 ? median(known) || 0 : 0;
  return [centre, median(known.map((lead) => Math.abs(lead - centre)).filter(Boolean)) || 1];
}

/** Curves of several steepnesses, so that their sum can follow any rise of the chances with the lead. */
function setFeatures(features: Float64Array, lead: number, scale: readonly number[], earlier: number): void {
  const gap = (lead - scale[0]) / scale[1];
  features[0] = 1;
  features[1] = Math.sign(gap);
  features[2] = gap / (Math.abs(gap) + 0.5);
  features[3] = gap / (Math.abs(gap) + 3);
  features[4] = Math.max(-1, Math.min(1, gap / 1.5));
  features[5] = Math.abs(features[2]);
  features[6] = earlier;
}

/** Visits each row with what its seat, its player and the content that it had before each period are worth. */
function forEachRow(
  { held, periods }: Holdings,
  { design, arrivals }: ContentDesign,
  effects: Float64Array,
  visit: (row: number, earlier: Float64Array) => void,
): void {
  const [strata, rows, entries] = [design.strata.values, design.rows.values, design.entries.values];
  const worths: Float64Array[] = [];
  for (let stratum = 1; stratum < design.strata.length; stratum++) {
    const [first, count] = [strata[stratum - 1], strata[stratum] - strata[stratum - 1]];
    for (let side = 0; side < count; side++) {
      worths[side] = (worths[side] ?? new Float64Array(periods.count + 1)).fill(0);
      for (let at = rows[first + side]; at < rows[first + side + 1]; at++) {
        worths[side][arrivals[at] < 0 ? 0 : periods.periodOf(held.turn.values[arrivals[at]]) + 1] +=
          effects[entries[at]];
      }
      for (let period = 1; period < periods.count; period++) worths[side][period] += worths[side][period - 1];
    }
    for (let period = 0; count > 1 && period < periods.count; period++) {
      let total = 0;
      for (let side = 0; side < count; side++) total += worths[side][period];
      for (let side = 0; side < count; side++) worths[side][period] -= total / count;
    }
    for (let side = 0; side < count; side++) visit(first + side, worths[side]);
  }
}

/**
 * For each entry that arrived in play, the part of its side's outcome that its standing then foretold.
 * @param effects What each column is so far thought to be worth.
 */
export function foretold(holdings: Holdings, content: ContentDesign, effects: Float64Array): Float32Array {
  const { held, sides, periods } = holdings;
  const { design, arrivals } = content;
  const residuals = design.residuals(effects);
  const features = new Float64Array(FEATURES);
  const fits = Array.from({ length: periods.count }, (_, period) => ({
    scale: scaleOf(holdings, content, period),
    products: new Float64Array(FEATURES * FEATURES),
    totals: new Array<number>(FEATURES).fill(0),
  }));
  forEachRow(holdings, content, effects, (row, earlier) => {
    for (let period = 0; period < periods.count; period++) {
      const lead = sides.leads.values[content.sides[row] * periods.count + period];
      if (Number.isNaN(lead)) continue;
      const { scale, products, totals } = fits[period];
      setFeatures(features, lead, scale, earlier[period]);
      for (let a = 0; a < FEATURES; a++) {
        totals[a] += features[a] * residuals[row];
        for (let b = 0; b <= a; b++) products[a * FEATURES + b] += features[a] * features[b];
      }
    }
  });

  const weights = fits.map(({ products, totals }) =>
    solveSymmetric(
      cholesky(FEATURES, (a, b) => products[a * FEATURES + b] + (a === b ? RIDGE : 0)),
      totals,
    ),
  );
  const offsets = new Float32Array(design.entries.length);
  forEachRow(holdings, content, effects, (row, earlier) => {
    for (let at = design.rows.values[row]; at < design.rows.values[row + 1]; at++) {
      if (arrivals[at] < 0) continue;
      const period = periods.periodOf(held.turn.values[arrivals[at]]);
      setFeatures(features, held.lead.values[arrivals[at]], fits[period].scale, earlier[period]);
      offsets[at] = dot(features, weights[period]);
    }
  });
  return offsets;
}
