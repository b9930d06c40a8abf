/** A square of a map: its row times the map's width, plus its column. */
export type Cell = number;

export interface Point {
  readonly x: number;
  readonly y: number;
}

const FIRST_COLUMN = 'a'.charCodeAt(0);

function parsePoint(name: string): Point {
  return { x: name.charCodeAt(0) - FIRST_COLUMN, y: Number(name.slice(1)) - 1 };
}

export function pointName({ x, y }: Point): string {
  return `${String.fromCharCode(FIRST_COLUMN + x)}${y + 1}`;
}

/** The points of text such as "c4 a1:b3": columns are letters, rows count from 1 at the top, and a colon spans a block. */
export function parsePoints(text: string): Point[] {
  const points: Point[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const [from, to = from] = word.split(':').map(parsePoint);
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
      for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) points.push({ x, y });
    }
  }
  return points;
}
