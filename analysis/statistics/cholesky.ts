/** The rows of a lower triangle: row N holds N + 1 numbers. */
export type Triangle = Float64Array[];

const LEAST_PIVOT = 1e-10;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  let total = 0;
  for (let at = 0; at < length; at++) total += a[at] * b[at];
  return total;
}

/** The triangle L for which L × Lᵀ is the given positive definite matrix. */
export function cholesky(size: number, entry: (row: number, column: number) => number): Triangle {
  const rows: Triangle = [];
  for (let row = 0; row < size; row++) {
    const own = new Float64Array(row + 1);
    for (let column = 0; column < row; column++) {
      own[column] = (entry(row, column) - dot(own, rows[column], column)) / rows[column][column];
    }
    own[row] = Math.sqrt(Math.max(LEAST_PIVOT, entry(row, row) - dot(own, own, row)));
    rows.push(own);
  }
  return rows;
}

/** The x for which L × x is `values`. */
export function solveLower(triangle: Triangle, values: readonly number[]): Float64Array {
  const solved = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    solved[row] = (values[row] - dot(triangle[row], solved, row)) / triangle[row][row];
  }
  return solved;
}

/** The x for which Lᵀ × x is `values`. */
export function solveUpper(triangle: Triangle, values: ArrayLike<number>): Float64Array {
  const solved = Float64Array.from(values);
  for (let row = values.length - 1; row >= 0; row--) {
    solved[row] /= triangle[row][row];
    for (let above = 0; above < row; above++) solved[above] -= triangle[row][above] * solved[row];
  }
  return solved;
}

/** The x for which L × Lᵀ × x is `values`. */
export function solveSymmetric(triangle: Triangle, values: readonly number[]): Float64Array {
  return solveUpper(triangle, solveLower(triangle, values));
}
