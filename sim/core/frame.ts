import type { Seat } from './rules.ts';

/** A picture of one turn, in terms that a viewer can draw without knowing any game's rules. */
export interface Frame {
  /**
   * On `square` and `hex` grids, x is a column and y a row; hexes are pointy-topped, with odd rows shifted right.
   * On a `plane`, they are distances from the top left corner.
   */
  grid: 'hex' | 'square' | 'plane';
  width: number;
  height: number;
  /** The kinds of ground, with colours as `#rrggbb`. */
  terrains?: { name: string; color: string }[];
  /** Row by row, each cell's index into `terrains`. */
  terrain?: number[];
  /** Row by row, the seat that holds each cell, or -1. */
  territory?: number[];
  pieces: Piece[];
  marks?: Mark[];
  caption?: string;
}

/** Whether something with no seat helps the players or fights them. Without it, it is neutral. */
export type Side = 'ally' | 'enemy';

/** Something that stands on the map. */
export interface Piece {
  x: number;
  y: number;
  /** Left out for pieces of the environment. */
  seat?: Seat;
  side?: Side;
  shape: 'circle' | 'square' | 'triangle' | 'diamond' | 'star';
  /** What it is, for the legend and the tooltip. */
  name: string;
  /** A character or two drawn on it. */
  glyph?: string;
  /** Its width in cells. */
  size?: number;
  /** From 0 to 1, drawn as a bar when below 1. */
  health?: number;
}

/** Something that happened or holds at a place during the turn: a battle, a shot, an aura. */
export interface Mark {
  x: number;
  y: number;
  shape: 'burst' | 'ring' | 'area' | 'line';
  name: string;
  seat?: Seat;
  side?: Side;
  radius?: number;
  /** Where a line ends. */
  to?: { x: number; y: number };
}
