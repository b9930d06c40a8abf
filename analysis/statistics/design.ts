type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

/** A list of numbers in a typed array that doubles as it fills, for lists of millions. */
export class NumberList<Values extends Numbers> {
  length = 0;

  constructor(public values: Values) {}

  push(value: number): void {
    if (this.length === this.values.length) {
      const longer = new (this.values.constructor as new (length: number) => Values)(2 * this.length + 64);
      longer.set(this.values);
      this.values = longer;
    }
    this.values[this.length++] = value;
  }
}

export const wholeNumbers = (): NumberList<Int32Array> => new NumberList(new Int32Array(0));

/**
 * A sparse design matrix of 1s and -1s, with an outcome for each row. The rows of a stratum, such as the sides of a
 * match, are compared only with one another (fixed effects). A stratum of one row stands as it is.
 */
export class Design {
  /** Each entry's column, or for a -1 its complement `~column`. */
  readonly entries = wholeNumbers();
  /** Where each row's entries begin, and last where they end. The same goes for strata's rows and clusters' strata. */
  readonly rows = wholeNumbers();
  readonly strata = wholeNumbers();
  readonly clusters = wholeNumbers();
  readonly outcomes = new NumberList(new Float64Array(0));
  private lastSeed = Number.NaN;

  constructor(public columns = 0) {
    for (const starts of [this.rows, this.strata, this.clusters]) starts.push(0);
  }

  add(column: number, sign = 1): void {
    this.entries.push(sign < 0 ? ~column : column);
    if (column >= this.columns) this.columns = column + 1;
  }

  endRow(outcome: number): void {
    this.rows.push(this.entries.length);
    this.outcomes.push(outcome);
  }

  /** Neighbouring strata of one seed make a cluster, which is one sample. */
  endStratum(seed: number): void {
    this.strata.push(this.outcomes.length);
    if (seed === this.lastSeed) this.clusters.length--;
    this.clusters.push(this.strata.length - 1);
    this.lastSeed = seed;
  }

  /** Takes each stratum's mean from its rows' values, in place. */
  centre(values: Float64Array): Float64Array {
    const strata = this.strata.values;
    for (let stratum = 1; stratum < this.strata.length; stratum++) {
      const [first, end] = [strata[stratum - 1], strata[stratum]];
      if (end - first < 2) continue;
      let total = 0;
      for (let row = first; row < end; row++) total += values[row];
      for (let row = first; row < end; row++) values[row] -= total / (end - first);
    }
    return values;
  }

  /** The matrix times these coefficients, centred within strata. */
  predict(coefficients: Float64Array, into: Float64Array = new Float64Array(this.outcomes.length)): Float64Array {
    const [rows, entries] = [this.rows.values, this.entries.values];
    for (let row = 0, at = 0; row < into.length; row++) {
      let total = 0;
      for (const end = rows[row + 1]; at < end; at++) {
        const entry = entries[at];
        total += entry < 0 ? -coefficients[~entry] : coefficients[entry];
      }
      into[row] = total;
    }
    return this.centre(into);
  }

  /** The outcomes less what these coefficients predict, centred within strata. */
  residuals(coefficients: Float64Array): Float64Array {
    const outcomes = this.outcomes.values;
    return this.centre(this.predict(coefficients).map((predicted, row) => outcomes[row] - predicted));
  }

  /** The transposed matrix times a value for each row. */
  totals(values: Float64Array): Float64Array {
    const [rows, entries, totals] = [this.rows.values, this.entries.values, new Float64Array(this.columns)];
    for (let row = 0, at = 0; row < values.length; row++) {
      for (const end = rows[row + 1]; at < end; at++) {
        const entry = entries[at];
        if (entry < 0) totals[~entry] -= values[row];
        else totals[entry] += values[row];
      }
    }
    return totals;
  }
}
