/** A real number held as a whole count of thousandths, so that rules round alike everywhere. */
export type Fixed = number;

export const ONE: Fixed = 1000;

export function toFixed(value: number): Fixed {
  return Math.round(value * ONE);
}

export function fromFixed(value: Fixed): number {
  return value / ONE;
}

/** `amount` × `factor` in the unit of `amount`, rounded toward zero. The result must fit in 32 bits. */
export function scale(amount: number, factor: Fixed): number {
  return ((amount * factor) / ONE) | 0;
}

/** `numerator` / `denominator` as a factor, rounded toward zero. The result must fit in 32 bits. */
export function ratio(numerator: number, denominator: number): Fixed {
  return ((numerator * ONE) / denominator) | 0;
}
