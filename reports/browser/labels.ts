import { groupBy } from '../../analysis/group-by.ts';
import { type Content, html } from '../html/markup.ts';

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
const AXIS_FONT_SIZE = 11;
/** In pixels. */
const SHORT_NAME = 130;
/** How many characters of what two names share are kept before the first that differs. */
const LEAD_IN = 2;

ruler.font = `${AXIS_FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;

export function widthOf(text: string): number {
  return ruler.measureText(text).width;
}

export const isLong = (name: string): boolean => widthOf(name) > SHORT_NAME;

/** A table's cell, which takes several lines if its text is long, and one if not. */
export function wrapping(text: string | number | null, content: Content = text): Content {
  return isLong(String(text)) ? html`<span class="wraps">${content}</span>` : content;
}

function clipped(letters: readonly string[], width: number): string {
  if (widthOf(letters.join('')) <= width) return letters.join('');
  let count = 1;
  while (widthOf(`${letters.slice(0, count + 1).join('')}…`) <= width) count++;
  return `${letters.slice(0, count).join('')}…`;
}

/** Names that cannot wrap, each within a width at an axis' font size. What is cut is what they have in common, so no two come out alike. */
export function fitLabels(names: readonly string[], width: number): string[] {
  const spelled = names.map((name) => [...name]);
  const ends = spelled.map((letters) => clipped(letters, width));
  // How many letters those that were cut alike have in common, or -1 for one that stands alone.
  const sharedByEnd = new Map(
    [...groupBy([...names.keys()], (index) => ends[index])].map(([end, [first, ...twins]]) => [
      end,
      [...spelled[first], ''].findIndex((letter, at) => twins.some((twin) => spelled[twin][at] !== letter)),
    ]),
  );
  const labels = spelled.map((letters, index) => {
    const shared = sharedByEnd.get(ends[index]) ?? -1;
    if (shared < 0) return ends[index];
    const head = clipped(letters, width * 0.4);
    return head + clipped(letters.slice(Math.max(0, shared - LEAD_IN)), width - widthOf(head));
  });
  if (new Set(labels).size === labels.length) return labels;
  return labels.map((label, index) => clipped([...`${index + 1}. ${label}`], width * 1.2));
}
