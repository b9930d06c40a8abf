import { onClick } from './dom.ts';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
export const SEAT_COLORS = 8;
const DASHES = [
  [1, 0],
  [7, 3],
  [2, 2],
  [9, 3, 2, 3],
  [1, 0],
  [4, 4],
  [12, 4],
  [1, 3],
];

/** A colour of the style sheet. Charts name it this way, so that they follow the theme without being drawn again. */
export const color = (name: string): string => `var(--${name})`;

/** A colour at a strength from 0 to 1, which even at its strongest lets text on it be read. */
export const tint = (full: string, strength: number): string =>
  `color-mix(in srgb, ${full} ${Math.round(8 + 47 * strength)}%, transparent)`;

export const seatColor = (seat: number): string => color(`seat-${seat % SEAT_COLORS}`);

/** Dashes tell seats apart without colour, and let a line show through another that lies on it. */
export const seatDash = (seat: number): number[] => DASHES[(seat + Math.floor(seat / SEAT_COLORS) * 3) % DASHES.length];

/** Gives a function that tells what a colour of the style sheet is now, which a canvas needs. */
export function colorReader(): (variable: string) => string {
  const known = new Map<string, string>();
  return (variable) => {
    if (!known.has(variable)) {
      const probe = document.body.appendChild(document.createElement('i'));
      probe.style.color = variable;
      known.set(variable, getComputedStyle(probe).color);
      probe.remove();
    }
    return known.get(variable) as string;
  };
}

export function followTheme(): void {
  const root = document.documentElement;
  const announce = (): void => {
    for (const canvas of document.querySelectorAll('canvas')) canvas.dispatchEvent(new Event('repaint'));
  };
  prefersDark.addEventListener('change', announce);
  matchMedia('print').addEventListener('change', announce);
  onClick(root, '[data-theme-switch]', () => {
    const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : prefersDark.matches;
    root.dataset.theme = isDark ? 'light' : 'dark';
    announce();
  });
}
