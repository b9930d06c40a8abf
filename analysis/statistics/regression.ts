// Least squares on a sparse design of up to tens of thousands of columns, with errors that allow for clusters.
import { Random } from '../../sim/core/random.ts';
import { solveByGradients } from './conjugate-gradients.ts';
import type { Design } from './design.ts';
import { sum } from './intervals.ts';

/** Beyond this many columns, the normal equations are not kept as a matrix. */
const MOST_DENSE_COLUMNS = 2_500;
const TOLERANCE = { fit: 1e-7, probe: 1e-3 };
const PROBES = 16;
/** The least ridge penalty, which is worth about one game. It only settles what the games leave open. */
const PENALTY = 0.5;
const NUISANCE_PENALTY = 1e-4;
/** No spread is no proof: a column's error is at least that of a game or two of another kind. */
const LEAST_SCORE = 0.6;

export interface Coefficients {
  values: Float64Array;
  errors: Float64Array;
  /** How many samples each error is worth, for Student's distribution. */
  samples: Float64Array;
}

/** Sums by column, of which only a few are not 0 at a time. */
class SparseSums {
  readonly sums: Float64Array;
  readonly touched: number[] = [];
  private readonly isTouched: Uint8Array;

  constructor(columns: number) {
    [this.sums, this.isTouched] = [new Float64Array(columns), new Uint8Array(columns)];
  }

  add(entry: number, value: number): void {
    const column = entry < 0 ? ~entry : entry;
    if (!this.isTouched[column]) this.touched.push(column);
    this.isTouched[column] = 1;
    this.sums[column] += entry < 0 ? -value : value;
  }

  clear(): void {
    for (const column of this.touched) this.sums[column] = this.isTouched[column] = 0;
    this.touched.length = 0;
  }
}

/** The diagonal of XᵀX, with X centred within strata, and all of it where that is quicker to multiply by than X. */
export function normalEquations(design: Design, mayBeDense = true): { diagonal: Float64Array; matrix?: Float64Array } {
  const { columns } = design;
  const [strata, rows] = [design.strata.values, design.rows.values];
  const isDense = mayBeDense && columns <= MOST_DENSE_COLUMNS && columns * columns < 4 * design.entries.length;
  const [diagonal, matrix] = [new Float64Array(columns), isDense ? new Float64Array(columns * columns) : undefined];
  const own = new SparseSums(columns);
  const addSquare = (first: number, end: number, weight: number): void => {
    const { sums, touched } = own;
    for (let at = first; at < end; at++) own.add(design.entries.values[at], 1);
    for (const a of touched) {
      const scaled = weight * sums[a];
      diagonal[a] += scaled * sums[a];
      if (matrix)
        for (let at = 0; at < touched.length; at++) matrix[a * columns + touched[at]] += scaled * sums[touched[at]];
    }
    own.clear();
  };
  for (let stratum = 1; stratum < design.strata.length; stratum++) {
    const [first, end] = [strata[stratum - 1], strata[stratum]];
    for (let row = first; row < end; row++) addSquare(rows[row], rows[row + 1], 1);
    if (end - first > 1) addSquare(rows[first], rows[end], -1 / (end - first));
  }
  return { diagonal: diagonal.map((value) => (value < 1e-6 ? 0 : value)), matrix };
}

/** Each column's sum of squared scores over clusters, and some sums of them with random signs. */
export function clusterScores(
  design: Design,
  residuals: Float64Array,
  offsets?: Float32Array,
  count = 0,
): { squares: Float64Array; probes: Float64Array[] } {
  const [clusters, strata, rows] = [design.clusters.values, design.strata.values, design.rows.values];
  const [squares, mixed] = [new Float64Array(design.columns), new Float64Array(design.columns * count)];
  const [scores, random] = [new SparseSums(design.columns), new Random(0, 'bootstrap')];
  const signs = new Float64Array(count);
  for (let cluster = 1; cluster < design.clusters.length; cluster++) {
    for (let row = strata[clusters[cluster - 1]]; row < strata[clusters[cluster]]; row++) {
      for (let at = rows[row]; at < rows[row + 1]; at++) {
        scores.add(design.entries.values[at], residuals[row] - (offsets ? offsets[at] : 0));
      }
    }
    for (let probe = 0, bits = random.bits(); probe < count; probe++) signs[probe] = 2 * ((bits >> probe) & 1) - 1;
    for (const column of scores.touched) {
      const score = scores.sums[column];
      squares[column] += score * score;
      for (let probe = 0; probe < count; probe++) mixed[column * count + probe] += signs[probe] * score;
    }
    scores.clear();
  }
  const probes = Array.from({ length: count }, (_, probe) => squares.map((_, column) => mixed[column * count + probe]));
  return { squares, probes };
}

/** A rare column's own few residuals can all be small by luck, so each is given at least the usual spread. */
export function scoreVariances(squares: Float64Array, information: Float64Array, size: number): Float64Array {
  const usual = sum(squares) / (sum(information) || 1);
  return squares.map((own, column) => Math.max(own, usual * information[column], (LEAST_SCORE * size) ** 2));
}

function timesVector(matrix: Float64Array, vector: Float64Array): Float64Array {
  const product = new Float64Array(vector.length);
  for (let row = 0, at = 0; row < vector.length; row++) {
    let total = 0;
    for (let column = 0; column < vector.length; column++) total += matrix[at++] * vector[column];
    product[row] = total;
  }
  return product;
}

/** Ridge regression by preconditioned conjugate gradients. */
export class Regression {
  /** Each column's sum of squares within strata: a half for each two-sided match in which one side has it. */
  readonly information: Float64Array;
  private readonly matrix?: Float64Array;
  private readonly penalties: Float64Array;

  /**
   * @param tested The columns before this one are of interest. The rest are only allowed for.
   * @param penalty A higher one steadies what the columns take from each other. Its pull on a column's own estimate is undone.
   */
  constructor(
    readonly design: Design,
    readonly tested: number,
    readonly penalty = PENALTY,
  ) {
    ({ diagonal: this.information, matrix: this.matrix } = normalEquations(design));
    this.penalties = this.information.map((_, column) => (column < tested ? penalty : NUISANCE_PENALTY));
  }

  /** The fit in which every tested column has no effect. */
  nullFit(): Float64Array {
    const { design } = this;
    return this.solve(design.totals(design.residuals(new Float64Array(design.columns))), TOLERANCE.fit, this.tested);
  }

  /** @param offsets For each entry, a part of its row's outcome that its column gets no credit for. */
  coefficients(offsets?: Float32Array): Float64Array {
    const { design } = this;
    const totals = design.totals(design.residuals(new Float64Array(design.columns)));
    offsets?.forEach((offset, at) => {
      totals[design.entries.values[at]] -= offset;
    });
    return this.solve(totals, TOLERANCE.fit).map((value, column) => value * this.debiasing(column));
  }

  /**
   * A column's variance has two parts. That of its score alone is summed over clusters, under the null hypothesis.
   * What its likeness to other columns adds is found by a wild cluster bootstrap, whose own error `samples` allows for.
   */
  fit(offsets?: Float32Array): Coefficients {
    const { design, information, penalties, tested } = this;
    const { squares, probes } = clusterScores(design, design.residuals(this.nullFit()), offsets, PROBES);
    const scores = scoreVariances(squares.subarray(0, tested), information.subarray(0, tested), 1);
    const added = new Float64Array(tested);
    for (const probe of probes) {
      const solved = this.solve(probe, TOLERANCE.probe);
      for (let column = 0; column < tested; column++) {
        added[column] += (solved[column] - probe[column] / (information[column] + penalties[column])) ** 2 / PROBES;
      }
    }
    const variances = added.map(
      (more, column) => more + scores[column] / (information[column] + penalties[column]) ** 2,
    );
    return {
      values: this.coefficients(offsets),
      errors: variances.map((variance, column) => Math.sqrt(variance) * this.debiasing(column)),
      // Satterthwaite's degrees of freedom.
      samples: variances.map(
        (own, column) => 1 + Math.min(design.clusters.length, PROBES * (own / added[column]) ** 2),
      ),
    };
  }

  /** Of some effects of the tested columns, the part that no outcome could show, such as a gain that all sides share. */
  unresolved(effects: (column: number) => number): Float64Array {
    const pulled = this.penalties.map((penalty, column) => (column < this.tested ? penalty * effects(column) : 0));
    return this.solve(pulled, TOLERANCE.probe);
  }

  /** From 0 to 1: how far each tested column can be told from the others (Hutchinson's estimate of a diagonal). */
  resolution(): Float64Array {
    const [resolution, random] = [new Float64Array(this.tested).fill(1), new Random(0, 'resolution')];
    for (let probe = 0; probe < PROBES; probe++) {
      const signs = resolution.map(() => (random.bits() < 0 ? -1 : 1));
      const lost = this.unresolved((column) => signs[column]);
      for (let column = 0; column < this.tested; column++)
        resolution[column] -= (signs[column] * lost[column]) / PROBES;
    }
    return resolution;
  }

  private debiasing(column: number): number {
    return column < this.tested ? (this.information[column] + this.penalty) / (this.information[column] + PENALTY) : 1;
  }

  private multiply(vector: Float64Array, scratch: Float64Array): Float64Array {
    const { design, matrix, penalties } = this;
    const product = matrix ? timesVector(matrix, vector) : design.totals(design.predict(vector, scratch));
    for (let column = 0; column < product.length; column++) product[column] += penalties[column] * vector[column];
    return product;
  }

  /** @param first The columns before this one are held at 0. */
  private solve(totals: Float64Array, tolerance: number, first = 0): Float64Array {
    const diagonal = this.information.map((own, column) => own + this.penalties[column]);
    const scratch = new Float64Array(this.matrix ? 0 : this.design.outcomes.length);
    return solveByGradients((vector) => this.multiply(vector, scratch), diagonal, totals, tolerance, first);
  }
}
