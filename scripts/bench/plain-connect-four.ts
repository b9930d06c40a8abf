import type { PlainRules } from '../../ai/search/plain-rules.ts';

// Connect Four as a newcomer would write it, once, for both our plain-object form and boardgame.io.

const COLUMNS = 7;
const ROWS = 6;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

interface Board {
  /** Each column's stones from the bottom up, as seats. */
  columns: number[][];
  moves: number;
  winner: number | null;
}

const emptyBoard = (): Board => ({ columns: Array.from({ length: COLUMNS }, () => []), moves: 0, winner: null });

function openColumns({ columns }: Board): number[] {
  const open: number[] = [];
  for (let column = 0; column < COLUMNS; column++) if (columns[column].length < ROWS) open.push(column);
  return open;
}

/** How many stones like the top one of `column` follow it in a direction. */
function runLength({ columns }: Board, column: number, right: number, up: number): number {
  const row = columns[column].length - 1;
  let length = 0;
  for (let x = column + right, y = row + up; x >= 0 && x < COLUMNS && y >= 0; x += right, y += up) {
    if (y >= columns[x].length || columns[x][y] !== columns[column][row]) break;
    length++;
  }
  return length;
}

function drop(board: Board, column: number): void {
  const seat = board.moves++ % 2;
  board.columns[column].push(seat);
  for (const [right, up] of DIRECTIONS) {
    if (runLength(board, column, right, up) + runLength(board, column, -right, -up) >= 3) board.winner = seat;
  }
}

export const plainConnectFour: PlainRules<Board, number> = {
  setup: emptyBoard,
  toMove: ({ moves }) => moves % 2,
  actions: openColumns,
  apply: drop,
  outcome({ winner, moves }) {
    if (winner !== null) return { winners: [winner] };
    return moves === COLUMNS * ROWS ? { winners: [] } : undefined;
  },
};

export const boardgameConnectFour = {
  setup: emptyBoard,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { drop: ({ G }: { G: Board }, column: number): void => drop(G, column) },
  endIf({ G: { winner, moves } }: { G: Board }): object | undefined {
    if (winner !== null) return { winner: String(winner) };
    return moves === COLUMNS * ROWS ? { draw: true } : undefined;
  },
  ai: { enumerate: (G: Board): object[] => openColumns(G).map((column) => ({ move: 'drop', args: [column] })) },
};
