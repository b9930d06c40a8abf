import type { Seat } from '../../sim/core/rules.ts';
import { solveByGradients } from '../statistics/conjugate-gradients.ts';
import type { PlayedGame } from './played-games.ts';

/** Something in which seats differ, such as their player or their faction. */
export type Factor = (game: PlayedGame, seat: Seat) => string | null;

/** A rarer level gets no coefficient, which would only repeat its own few results. */
const LEAST_SEATS_OF_A_LEVEL = 5;
const TOLERANCE = 1e-6;

/** A sparse matrix with a row for each team of each game, and a column for each level of each factor. */
interface Design {
  columns: number;
  cells: { row: number; column: number; weight: number }[];
}

function designOf(games: readonly PlayedGame[], factors: readonly Factor[]): Design {
  const cells: Design['cells'] = [];
  const seatsByColumn: number[] = [];
  for (const factor of factors) {
    const columns = new Map<string | null, number>();
    let row = 0;
    for (const game of games) {
      for (const team of game.teams) {
        for (const seat of team) {
          const level = factor(game, seat);
          const column = columns.get(level) ?? seatsByColumn.push(0) - 1;
          if (seatsByColumn[column]++ === 0) columns.set(level, column);
          cells.push({ row, column, weight: 1 / team.length });
        }
        row++;
      }
    }
  }
  // Columns of one length converge in far fewer iterations, and fit the same values.
  for (const cell of cells) cell.weight /= Math.sqrt(seatsByColumn[cell.column]);
  return {
    columns: seatsByColumn.length,
    cells: cells.filter(({ column }) => seatsByColumn[column] >= LEAST_SEATS_OF_A_LEVEL),
  };
}

function centreWithinGames(games: readonly PlayedGame[], values: Float64Array): Float64Array {
  let start = 0;
  for (const { teams } of games) {
    const end = start + teams.length;
    let total = 0;
    for (let row = start; row < end; row++) total += values[row];
    for (let row = start; row < end; row++) values[row] -= total / teams.length;
    start = end;
  }
  return values;
}

/**
 * Fits a value of each team by least squares: a mean for each game, plus the effect of each factor, averaged over the
 * team's seats. It uses conjugate gradients, since telemetry can have thousands of players.
 */
export function fitWithinGames(
  games: readonly PlayedGame[],
  factors: readonly Factor[],
  values: readonly (readonly number[])[],
): number[][] {
  const { columns, cells } = designOf(games, factors);
  const observed: number[] = [];
  for (const own of values) observed.push(...own);
  const centred = centreWithinGames(games, Float64Array.from(observed));
  const fitOf = (effects: Float64Array): Float64Array => {
    const fitted = new Float64Array(centred.length);
    for (const { row, column, weight } of cells) fitted[row] += weight * effects[column];
    return centreWithinGames(games, fitted);
  };
  const totalsOf = (byRow: Float64Array): Float64Array => {
    const totals = new Float64Array(columns);
    for (const { row, column, weight } of cells) totals[column] += weight * byRow[row];
    return totals;
  };
  const lengths = new Float64Array(columns).fill(1);
  const fitted = fitOf(solveByGradients((effects) => totalsOf(fitOf(effects)), lengths, totalsOf(centred), TOLERANCE));
  let row = 0;
  return values.map((own) => own.map((value) => value - centred[row] + fitted[row++]));
}
