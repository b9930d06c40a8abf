// Compares tune with grids on the five-knob game: node dist/scripts/tuning/against-grid.js [trials] [max_games]

import { fileURLToPath } from 'node:url';
import { median, sum } from '../../analysis/statistics/intervals.ts';
import { poseProblem } from '../../app/tune/problem.ts';
import { loadExperiment } from '../../batch/experiment/load.ts';
import { diceOf, GATES, KNOBS, type Played, playOnce, type Setting, START, truthAt } from './five-knobs.ts';
import { tuneInMemory } from './in-memory.ts';

const TRIALS = Number(process.argv[2] ?? 10);
const BUDGET = Number(process.argv[3] ?? 5000);
const GRID_LEVELS = [3, 4, 6];
const GRID_SEEDS = [30, 100, 300];

interface Answer {
  setting?: Setting;
  games: number;
}

const passes = (values: number[]): boolean =>
  GATES.every((gate, index) => values[index] >= gate.at_least && values[index] <= (gate.at_most ?? Infinity));
const changeOf = (setting: Setting): number => sum(KNOBS.map((knob) => Math.abs(setting[knob] - START)));

const READINGS = [
  ({ firstWins }: Played) => Number(firstWins),
  ({ turns }: Played) => turns,
  ({ comeback }: Played) => Number(comeback),
];

function holdsOver(games: readonly Played[]): boolean {
  const [wins, turns, comebacks] = READINGS.map((read) => games.map(read));
  return passes([sum(wins) / games.length, median(turns), sum(comebacks) / games.length]);
}

const loaded = await loadExperiment({
  game: fileURLToPath(new URL('./five-knobs.js', import.meta.url)),
  gates: GATES,
  tune: { knobs: Object.fromEntries(KNOBS.map((knob) => [knob, [0, 1]])), max_games: BUDGET },
});
const problem = poseProblem(loaded, 'five knobs');

function tuned(trial: number): Answer {
  const { verdict, set, games } = tuneInMemory(problem, (setting, seed) => {
    const game = playOnce(truthAt(setting as Setting), diceOf(seed, trial));
    return READINGS.map((read) => ({ value: read(game) }));
  });
  return { setting: verdict === 'pass' ? (set as Setting) : undefined, games };
}

/** Plays every point on the same seeds, and takes the smallest change that passes. It pays for no confirmation. */
function gridded(levels: number, seeds: number, trial: number): Answer {
  const values = Array.from({ length: levels }, (_, level) => level / (levels - 1));
  const points = KNOBS.reduce(
    (grid, knob) => grid.flatMap((point) => values.map((value) => ({ ...point, [knob]: value }))),
    [{} as Setting],
  );
  const dice = Array.from({ length: seeds }, (_, seed) => diceOf(seed, trial));
  const setting = points
    .sort((a, b) => changeOf(a) - changeOf(b))
    .find((point) => {
      const truth = truthAt(point);
      return holdsOver(dice.map((luck) => playOnce(truth, luck)));
    });
  return { setting, games: points.length * seeds };
}

function printRow(method: string, answers: Answer[]): void {
  const given = answers.flatMap(({ setting }) => setting ?? []);
  const right = given.filter((setting) => passes(truthAt(setting)));
  const games = Math.round(sum(answers.map((answer) => answer.games)) / answers.length).toLocaleString('en-US');
  const change = right.length > 0 ? median(right.map(changeOf)).toFixed(2) : '–';
  console.log(`| ${method} | ${games} | ${right.length} | ${given.length - right.length} | ${change} |`);
}

const trials = Array.from({ length: TRIALS }, (_, trial) => trial);
console.log(`| method | games | right, of ${TRIALS} | wrong | median change |\n|---|---|---|---|---|`);
printRow(`tune, max_games ${BUDGET}`, trials.map(tuned));
for (const levels of GRID_LEVELS) {
  for (const seeds of GRID_SEEDS) {
    printRow(
      `grid, ${levels} levels × ${seeds} seeds`,
      trials.map((trial) => gridded(levels, seeds, trial)),
    );
  }
}
