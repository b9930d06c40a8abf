// Connect Four on the fast Rules interface: integer actions, a typed array for state, and no allocation.
import { defineGame, type Piece, type Random, type Rules } from 'autoplay-harness';

const COLUMNS = 7;
const ROWS = 6;

// Words 0 to 3 hold stones: each seat's even rows, then its odd rows. A row takes eight bits, so that the empty
// eighth keeps lines from wrapping round the edge.
/** Four bits a column. */
const HEIGHTS = 4;
/** A bit for each column that can be played, and none once the game is over. */
const OPEN = 5;
const MOVES = 6;
const WINNER = 7;
const NOBODY = -1;
const EMPTY_BOARD = Int32Array.of(0, 0, 0, 0, 0, (1 << COLUMNS) - 1, 0, NOBODY);

const heightOf = (heights: number, column: number): number => (heights >> (column << 2)) & 7;
const stoneAt = (row: number, column: number): number => 1 << (((row >> 1) << 3) | column);

/** Four in a line are two pairs of neighbours, `gap` bits apart. */
const twoPairs = (pairs: number, gap: number): number => pairs & (pairs >> gap);

const hasFour = (even: number, odd: number): boolean => {
  const across = twoPairs(even & (even >> 1), 2) | twoPairs(odd & (odd >> 1), 2);
  const up = twoPairs(even & odd, 8) | twoPairs(odd & (even >> 8), 8);
  const upRight = twoPairs(even & (odd >> 1), 10) | twoPairs(odd & (even >> 9), 10);
  const upLeft = twoPairs(even & (odd << 1), 6) | twoPairs(odd & (even >> 7), 6);
  return (across | up | upRight | upLeft) !== 0;
};

/** Search's own random playout, done faster: the board stays in local variables, and only the winner is written. */
function rollout(board: Int32Array, dice: Random): void {
  let open = board[OPEN];
  let heights = board[HEIGHTS];
  let seat = board[MOVES] & 1;
  let even = board[2 * seat];
  let odd = board[2 * seat + 1];
  let waitingEven = board[2 - 2 * seat];
  let waitingOdd = board[3 - 2 * seat];
  while (open !== 0) {
    // One draw gives ten columns of three bits each. Those that are not open are passed over.
    for (let draws = dice.bits(), left = 10; left > 0; left--, draws >>= 3) {
      const column = draws & 7;
      if ((open & (1 << column)) === 0) continue;
      const row = heightOf(heights, column);
      heights = (heights + (1 << (column << 2))) | 0;
      open ^= Number(row === ROWS - 1) << column;
      const stone = stoneAt(row, column);
      const oddStone = stone & ((row << 31) >> 31);
      const movedEven = even | (stone ^ oddStone);
      const movedOdd = odd | oddStone;
      if (hasFour(movedEven, movedOdd)) {
        board[WINNER] = seat;
        return;
      }
      seat ^= 1;
      even = waitingEven;
      odd = waitingOdd;
      waitingEven = movedEven;
      waitingOdd = movedOdd;
    }
  }
}

export const rules: Rules<Int32Array> = {
  seats: 2,
  maxActions: COLUMNS,
  deterministic: true,

  create: () => EMPTY_BOARD.slice(),
  copyInto(target, source) {
    for (let word = 0; word <= WINNER; word++) target[word] = source[word];
  },
  toMove: (board) => board[MOVES] & 1,

  legalActions(board, out) {
    const open = board[OPEN];
    let count = 0;
    for (let column = 0; column < COLUMNS; column++) {
      if (open & (1 << column)) out[count++] = column;
    }
    return count;
  },

  apply(board, column) {
    const seat = board[MOVES]++ & 1;
    const row = heightOf(board[HEIGHTS], column);
    board[HEIGHTS] += 1 << (column << 2);
    board[2 * seat + (row & 1)] |= stoneAt(row, column);
    if (row === ROWS - 1) board[OPEN] ^= 1 << column;
    if (hasFour(board[2 * seat], board[2 * seat + 1])) {
      board[WINNER] = seat;
      board[OPEN] = 0;
    }
  },

  value: (board, seat) => (board[WINNER] === NOBODY ? 0.5 : Number(board[WINNER] === seat)),
  rollout,
};

function stonesOf(board: Int32Array, seat: number): Piece[] {
  const stones: Piece[] = [];
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      if ((board[2 * seat + (row & 1)] & stoneAt(row, column)) === 0) continue;
      stones.push({ x: column, y: ROWS - 1 - row, seat, shape: 'circle', name: 'stone' });
    }
  }
  return stones;
}

function countInCentre(board: Int32Array, seat: number): number {
  let count = 0;
  for (let row = 0; row < ROWS; row++) if (board[2 * seat + (row & 1)] & stoneAt(row, COLUMNS >> 1)) count++;
  return count;
}

export default defineGame({
  name: 'connect-four',
  version: '1',
  rules,
  outcome(board) {
    if (board[OPEN] !== 0) return undefined;
    return board[WINNER] === NOBODY ? { winners: [], reason: 'full' } : { winners: [board[WINNER]], reason: 'four' };
  },
  metrics: (board, seat) => ({ centre_stones: countInCentre(board, seat) }),
  frame: (board) => ({
    grid: 'square',
    width: COLUMNS,
    height: ROWS,
    pieces: [...stonesOf(board, 0), ...stonesOf(board, 1)],
  }),
});
