// A linear probability model of each side's points, on its seat, its player and the content that it and its rivals have.
import { Design, wholeNumbers } from '../statistics/design.ts';
import type { EffectEstimate } from '../statistics/effects.ts';
import { median } from '../statistics/intervals.ts';
import { type Coefficients, Regression } from '../statistics/regression.ts';
import { shrink } from '../statistics/shrinkage.ts';
import { type ContentDesign, foretold } from './confounding.ts';
import { AT_THE_END, type Holdings, IN_PLAY } from './holdings.ts';

/** What the standings foretell depends on the lifts, and they on it. Three rounds settle both. */
const ROUNDS = 3;
/**
 * These shares of two corrections count as error. A standing is only a rough guide to who is winning, and the more so
 * the more is asked of it; and the other
 * names that arrive in play, as in a tech tree, may follow from this one or from winning.
 */
const DOUBT = { standings: 0.1, largeStandings: 0.4, others: 0.4 };
/** With more names than games, the corrections for standing would otherwise be magnified without limit. */
const PENALTY_IN_PLAY = 6;
const MOST_MAGNIFICATION = 5;
/** Leaving some names out changes the errors of the rest, so that is tried a few times. */
const MOST_TRIES = 3;
/** A name with the information of this many penalties, and so little resolution, always goes with the same others. */
const INSEPARABLE = { penalties: 20, resolution: 0.3 };
/** A rare name's share of unknown endings is blended with this much information at the usual share. */
const USUAL_UNKNOWN_WEIGHT = 25;

/** Which of a batch's games, and which of its names, make a model. */
export interface Selection {
  games: readonly number[];
  /** Positions among the holdings' names. */
  names: readonly number[];
  /** Pairs of those, each of which gets a term for having both. */
  pairs?: readonly (readonly [number, number])[];
}

export interface Lift extends EffectEstimate {
  shrunk: number;
  isInseparable: boolean;
}

export interface LiftModel extends ContentDesign {
  /** For each name, and then each pair. Undefined where no side ever had it without its rivals. */
  lifts: (Lift | undefined)[];
  /** By column, the likeliest effect. */
  effects: Float64Array;
  offsets?: Float32Array;
  /** The columns that were left out, since few sides go without them. */
  weak: ReadonlySet<number>;
}

function designOf(
  { games, sides, held, factors, names: all }: Holdings,
  { games: chosen, names, pairs = [] }: Selection,
  leftOut: ReadonlySet<number>,
): ContentDesign {
  const columns = new Int32Array(all.length).fill(-1);
  for (const [column, name] of names.entries()) if (!leftOut.has(column)) columns[name] = column;
  const tested = names.length + pairs.length;
  const [design, rowSides, arrivals] = [new Design(tested + factors.size), wholeNumbers(), wholeNumbers()];
  const add = (column: number, place = -1): void => {
    design.add(column);
    arrivals.push(place >= 0 && held.arrival.values[place] === IN_PLAY ? place : -1);
  };
  // A name's latest place among those held. It is this side's only if it is not before the side's first.
  const places = new Int32Array(all.length).fill(-1);
  for (const game of chosen) {
    const [first, end] = [games.sides.values[game], games.sides.values[game + 1]];
    // What one side gains, its rivals lose between them. This makes a coefficient the side's own gain.
    const scale = end - first > 1 ? 1 - 1 / (end - first) : 1;
    for (let side = first; side < end; side++) {
      const start = sides.held.values[side];
      for (let place = start; place < sides.held.values[side + 1]; place++) {
        const name = held.name.values[place];
        if (columns[name] < 0 || held.arrival.values[place] === AT_THE_END) continue;
        add(columns[name], place);
        places[name] = place;
      }
      for (let pair = 0; pair < pairs.length; pair++) {
        const [a, b] = [places[pairs[pair][0]], places[pairs[pair][1]]];
        if (a >= start && b >= start && !leftOut.has(names.length + pair)) add(names.length + pair, Math.max(a, b));
      }
      add(tested + sides.place.values[side]);
      add(tested + sides.players.values[side]);
      design.endRow(scale * sides.points.values[side]);
      rowSides.push(side);
    }
    design.endStratum(games.seed.values[game]);
  }
  return { design, sides: rowSides.values, arrivals: arrivals.values };
}

/** Manski's bounds: by column, how far the games whose winner is unknown could lower its score, and raise it. */
function unknownScores(design: Design, isUnknown: (stratum: number) => boolean): [Float64Array, Float64Array] {
  const [strata, rows] = [design.strata.values, design.rows.values];
  const [down, up] = [new Float64Array(design.columns), new Float64Array(design.columns)];
  for (let stratum = 0; stratum < design.strata.length - 1; stratum++) {
    if (!isUnknown(stratum)) continue;
    const [count, owners] = [strata[stratum + 1] - strata[stratum], new Map<number, number>()];
    for (const column of design.entries.values.subarray(rows[strata[stratum]], rows[strata[stratum + 1]])) {
      owners.set(column, (owners.get(column) ?? 0) + 1);
    }
    for (const [column, own] of owners) {
      if (count === 1) up[column]++;
      if (own === count) continue;
      up[column] += (1 - 1 / count) * (1 - own / count);
      down[column] += ((1 - 1 / count) * own) / count;
    }
  }
  return [down, up];
}

/** By column, how many of its entries arrived in play. */
function countArrivals({ design, arrivals }: ContentDesign): Int32Array {
  const counts = new Int32Array(design.columns);
  for (let at = 0; at < design.entries.length; at++) if (arrivals[at] >= 0) counts[design.entries.values[at]]++;
  return counts;
}

/**
 * By column, its effect and that effect's error, with doubt added for what is only assumed of content in play.
 * @param effects What the columns are so far thought to be worth. Left out when all the content is dealt.
 */
function estimate(holdings: Holdings, content: ContentDesign, regression: Regression, effects?: Float64Array) {
  const [{ design }, { information }] = [content, regression];
  const entries = design.entries.values;
  const offsets =
    effects && foretold(holdings, content, effects).map((offset, at) => (information[entries[at]] > 0 ? offset : 0));
  const fit = regression.fit(offsets);
  if (!offsets) return { ...fit, doubted: fit.errors, offsets };
  const [plain, counts] = [regression.coefficients(), countArrivals(content)];
  const inPlay = fit.values.map((value, column) => (counts[column] > 0 ? value : 0));
  const withOthers = design.totals(design.predict(inPlay));
  const doubted = fit.errors.map((error, column) => {
    const ofStandings = Math.abs(fit.values[column] - plain[column]);
    const ofOthers = counts[column] > 0 ? withOthers[column] / (information[column] || 1) - inPlay[column] : 0;
    return Math.hypot(
      error,
      ofStandings * (DOUBT.standings + DOUBT.largeStandings * ofStandings),
      DOUBT.others * ofOthers,
    );
  });
  return { ...fit, doubted, offsets };
}

/**
 * The columns that arrive in play, and that few sides go without, or without what they lead to. Their estimates would
 * rest on timing alone, and magnify any flaw in the standings (a weak instrument).
 */
function weakColumns(content: ContentDesign, { values, errors }: Coefficients): number[] {
  const counts = countArrivals(content);
  // The error of a mean of outcomes that are 0 or 1 is at most a half over the root of their number.
  const magnification = (column: number): number => 2 * errors[column] * Math.sqrt(counts[column]);
  return [...errors.keys()].filter(
    (column) =>
      counts[column] > 0 &&
      (magnification(column) > MOST_MAGNIFICATION || Math.abs(values[column]) > 1 + errors[column]),
  );
}

/** @param weak Columns that an earlier try found too weak to keep. */
export function fitLifts(
  holdings: Holdings,
  selection: Selection,
  weak: ReadonlySet<number> = new Set(),
  tries = 1,
): LiftModel {
  const content = designOf(holdings, selection, weak);
  const { design, arrivals } = content;
  const { length: named } = selection.names;
  const tested = named + (selection.pairs?.length ?? 0);
  const hasArrivals = arrivals.some((place, at) => place >= 0 && at < design.entries.length);
  const regression = new Regression(design, tested, hasArrivals ? PENALTY_IN_PLAY : undefined);
  const { information, penalty } = regression;
  const seen = [...information.keys()].filter((column) => column < tested && information[column] > 0);
  // Where every side has as many names, as with a hand of ten, lifts can only be relative: to the typical name.
  const shared = regression.unresolved((column) => Number(column < named && information[column] > 0));
  const relative = seen.filter((column) => shared[column] > 0.5 && information[column] > 2 * penalty);

  const effects = regression.nullFit();
  for (let round = 1; ; round++) {
    const fit = estimate(holdings, content, regression, hasArrivals ? effects : undefined);
    const weaker = weakColumns(content, fit).filter((column) => information[column] > 0);
    if (weaker.length > 0 && tries < MOST_TRIES)
      return fitLifts(holdings, selection, new Set([...weak, ...weaker]), tries + 1);

    const typical = relative.length > 2 ? median(relative.map((column) => fit.values[column])) : 0;
    const kept = seen.filter((column) => !weaker.includes(column));
    const values = kept.map((column) => fit.values[column] - typical * shared[column]);
    const shrunk = shrink(
      values,
      kept.map((column) => fit.doubted[column]),
    );
    effects.fill(0).set(fit.values.subarray(tested), tested);
    for (const [at, column] of kept.entries()) effects[column] = shrunk[at];
    if (hasArrivals && round < ROUNDS) continue;

    const resolution = regression.resolution();
    const isUnknown = (stratum: number): boolean => holdings.games.isUnknown.values[selection.games[stratum]] === 1;
    const [down, up] = unknownScores(design, isUnknown).map((scores) => {
      const [all, of] = [scores, information].map((sums) => seen.reduce((total, column) => total + sums[column], 0));
      return scores.map(
        (score, column) => (score + (USUAL_UNKNOWN_WEIGHT * all) / of) / (information[column] + USUAL_UNKNOWN_WEIGHT),
      );
    });
    const lifts = new Array<Lift | undefined>(tested).fill(undefined);
    for (const [at, column] of kept.entries()) {
      lifts[column] = {
        ...{
          value: values[at],
          error: fit.doubted[column],
          samples: fit.samples[column],
          unknown: [down[column], up[column]],
        },
        shrunk: Math.max(-1, Math.min(1, shrunk[at])),
        isInseparable:
          information[column] >= INSEPARABLE.penalties * penalty && resolution[column] < INSEPARABLE.resolution,
      };
    }
    return { ...content, lifts, effects, offsets: fit.offsets, weak: new Set([...weak, ...weaker]) };
  }
}
