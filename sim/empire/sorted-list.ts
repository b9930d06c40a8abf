/** Puts a value into the ascending list of `length` cells from `first`, unless it is there. Gives the new length. */
export function addSorted(cells: Int32Array, first: number, length: number, value: number): number {
  let place = first;
  while (place < first + length && cells[place] < value) place++;
  if (place < first + length && cells[place] === value) return length;
  for (let at = first + length; at > place; at--) cells[at] = cells[at - 1];
  cells[place] = value;
  return length + 1;
}

/** Takes a value out of such a list, if it is there. Gives the new length. */
export function removeSorted(cells: Int32Array, first: number, length: number, value: number): number {
  let kept = 0;
  for (let at = first; at < first + length; at++) if (cells[at] !== value) cells[first + kept++] = cells[at];
  return kept;
}
