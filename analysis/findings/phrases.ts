import { counted } from '../wording.ts';

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

const SMALL = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const LARGE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

export function amount(value: number): string {
  return (Math.abs(value) < 10 ? SMALL : LARGE).format(value);
}

/** "7 of 10 games". */
export function outOf(part: number, whole: number, noun = 'game'): string {
  return `${amount(part)} of ${counted(whole, noun)}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(names: readonly string[], most: number): string {
  const parts = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}
