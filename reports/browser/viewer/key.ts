import { groupBy } from '../../../analysis/group-by.ts';
import type { Frame, Mark, Piece } from '../../../sim/core/frame.ts';
import { type Content, html } from '../../html/markup.ts';
import { swatch } from '../charts/chart.ts';
import { seatColor } from '../theme.ts';
import { colorOf, INK, type MarkStyle, type Owner, ownerOf, rimOf, SHAPES } from './symbols.ts';

/** A symbol's radius, in pixels. */
const RADIUS = 7;
const UNFOLDED = 32;

const picture = (content: Content): Content =>
  html`<svg class="symbol" viewBox="-10 -10 20 20" aria-hidden="true">${content}</svg>`;

function path({ shape }: Piece | Mark, fill: string, stroke: string, width: number, dash: number[] = []): Content {
  return html`<path d="${SHAPES[shape]}" transform="scale(${RADIUS})" fill="${fill}" stroke="${stroke}"
    stroke-width="${width / RADIUS}" stroke-dasharray="${dash.map((length) => length / RADIUS).join(' ')}"/>`;
}

function pieceSymbol(piece: Piece): Content {
  const glyph = [...(piece.glyph ?? '')].slice(0, 2);
  return picture([
    path(piece, colorOf(piece), rimOf(piece), 1),
    glyph.length > 0 && html`<text y="3" font-size="${glyph.length > 1 ? 7 : 9}" fill="${INK.halo}">${glyph}</text>`,
  ]);
}

function markSymbol(mark: Mark, styleOf: MarkStyle): Content {
  const { color, dash } = styleOf(mark);
  if (mark.shape === 'burst') return picture(path(mark, color, INK.shade, 0.8));
  if (mark.shape !== 'area') return picture(path(mark, 'none', color, 2, dash));
  return picture(path(mark, `color-mix(in srgb, ${color} 25%, transparent)`, color, 1.25, dash));
}

/** One of each thing in some frames. It keeps a glyph only if that never changes. */
function distinct<Thing extends Piece | Mark>(frames: readonly Frame[], thingsIn: (frame: Frame) => Thing[]): Thing[] {
  const found = new Map<string, Thing & { glyph?: string }>();
  for (const frame of frames) {
    for (const thing of thingsIn(frame) as (Thing & { glyph?: string })[]) {
      const key = `${thing.shape === 'burst' ? '' : ownerOf(thing)} ${thing.shape} ${thing.name}`;
      const first = found.get(key);
      if (!first) found.set(key, { ...thing });
      else if (first.glyph !== thing.glyph) first.glyph = undefined;
    }
  }
  return [...found.values()];
}

function row(title: string, entries: readonly Content[]): Content {
  const list = (some: readonly Content[]): Content =>
    html`<ul class="legend">${some.map((entry) => html`<li>${entry}</li>`)}</ul>`;
  const folded = entries.slice(UNFOLDED);
  const rest =
    folded.length > 0 && html`<details class="fold"><summary>${folded.length} more</summary>${list(folded)}</details>`;
  return entries.length > 0 && html`<dt>${title}</dt><dd>${list(entries.slice(0, UNFOLDED))}${rest}</dd>`;
}

/** Every piece, mark and kind of ground in some frames, as the board draws it, with a row for each owner. */
export function boardKey(frames: readonly Frame[], styleOf: MarkStyle, seats: number): Content {
  const pieces = distinct(frames, (frame) => frame.pieces);
  const marks = distinct(frames, (frame) => frame.marks ?? []);
  // One seat's colour stands for them all.
  const alike = <Thing extends Piece | Mark>(thing: Thing): Thing => (thing.seat ? { ...thing, seat: 0 } : thing);
  const entries = groupBy(
    [
      ...pieces.map((piece) => ({ owner: ownerOf(piece), content: [pieceSymbol(alike(piece)), piece.name] })),
      ...marks.map((mark) => ({
        owner: mark.shape === 'burst' ? 'neutral' : ownerOf(mark),
        content: [markSymbol(alike(mark), styleOf), mark.name],
      })),
    ],
    ({ owner }) => owner,
  );
  const of = (owner: Owner): Content[] => entries.get(owner)?.map(({ content }) => content) ?? [];
  const health = html`<path d="M-8 0h16" stroke="${INK.shade}" stroke-width="4"/><path d="M-8 0h9" stroke="${INK.healthy}" stroke-width="2"/>`;
  const isHurt = frames.some((frame) => frame.pieces.some(({ health = 1 }) => health < 1));
  const isHeld = frames.some(({ territory }) => territory?.some((seat) => seat >= 0));
  const grounds = new Map<string, string>();
  // Frames share a layer for as long as it stays the same.
  for (const { terrain, terrains = [] } of new Map(frames.map((frame) => [frame.terrain, frame])).values()) {
    const used = new Set(terrain);
    for (const [kind, { name, color }] of terrains.entries()) if (used.has(kind)) grounds.set(name, color);
  }
  return html`<dl class="key">
    ${row(seats > 1 ? 'Each seat, in its colour' : 'Seat 0', [
      ...of('seat'),
      ...(isHeld ? [[swatch({ color: `color-mix(in srgb, ${seatColor(0)} 35%, transparent)` }), 'territory']] : []),
    ])}
    ${row('Allies', of('ally'))}${row('Enemies', of('enemy'))}
    ${row('Other', [...of('neutral'), ...(isHurt ? [[picture(health), 'health left']] : [])])}
    ${row(
      'Ground',
      [...grounds].map(([name, color]) => [swatch({ color }), name]),
    )}
  </dl>`;
}
