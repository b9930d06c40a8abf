const SERIES_TERMS = 20;

/** The natural logarithm of a number of at least 1, from arithmetic that every engine rounds alike. */
export function naturalLog(value: number): number {
  let halvings = 0;
  let rest = value;
  for (; rest >= 2; rest /= 2) halvings++;
  // ln x = 2 artanh((x - 1) / (x + 1)), whose series gains a digit a term for x below 2.
  const z = (rest - 1) / (rest + 1);
  let sum = 0;
  for (let term = SERIES_TERMS - 1; term >= 0; term--) sum = sum * z * z + 1 / (2 * term + 1);
  return halvings * Math.LN2 + 2 * z * sum;
}

let table = new Float64Array(0);

/** A shared table of √ln n, for every n up to `highest` at least. */
export function rootLogTable(highest: number): Float64Array {
  if (table.length <= highest) {
    table = Float64Array.from({ length: highest + 1 }, (_, n) => Math.sqrt(naturalLog(Math.max(n, 1))));
  }
  return table;
}
