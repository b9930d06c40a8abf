// Compares tune with grids on the five-knob game: node dist/scripts/tuning/against-grid.js [trials]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quantile, sum } from '../../analysis/statistics/intervals.ts';
import { tuneExperiment } from '../../app/tune.ts';
import { diceOf, GATES, KNOBS, playOnce, type Setting, START, truthAt } from './five-knobs.ts';

const TRIALS = Number(process.argv[2] ?? 20);
const BUDGETS = [2500, 5000, 10_000];
const GRID_LEVELS = [3, 4, 6];
const GRID_SEEDS = [10, 30, 100, 300];

interface Answer {
  setting?: Setting;
  games: number;
}

const passes = (values: number[]): boolean =>
  GATES.every((gate, index) => values[index] >= gate.at_least && values[index] <= (gate.at_most ?? Infinity));
const changeOf = (setting: Setting): number => sum(KNOBS.map((knob) => Math.abs(setting[knob] - START)));
const median = (values: number[]): number =>
  quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );

async function tuned(budget: number, trial: number, db: string): Promise<Answer> {
  const { verdict, set, games } = await tuneExperiment(
    {
      game: fileURLToPath(new URL('./five-knobs.js', import.meta.url)),
      set: { trial },
      gates: GATES,
      tune: { knobs: Object.fromEntries(KNOBS.map((knob) => [knob, [0, 1]])), max_games: budget },
    },
    { db, workers: 1 },
  );
  return { setting: verdict === 'pass' ? (set as Setting) : undefined, games: games.played };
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
      const games = dice.map((luck) => playOnce(truth, luck));
      const share = (key: 'firstWins' | 'comeback'): number => games.filter((game) => game[key]).length / seeds;
      return passes([share('firstWins'), median(games.map(({ turns }) => turns)), share('comeback')]);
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
const folder = mkdtempSync(join(tmpdir(), 'autoplay-'));
console.log(`| method | games | right, of ${TRIALS} | wrong | median change |\n|---|---|---|---|---|`);
try {
  for (const budget of BUDGETS) {
    const answers: Answer[] = [];
    for (const trial of trials) answers.push(await tuned(budget, trial, join(folder, `${budget}-${trial}.duckdb`)));
    printRow(`tune, max_games ${budget}`, answers);
  }
} finally {
  rmSync(folder, { recursive: true });
}
for (const levels of GRID_LEVELS) {
  for (const seeds of GRID_SEEDS) {
    printRow(
      `grid, ${levels} levels × ${seeds} seeds`,
      trials.map((trial) => gridded(levels, seeds, trial)),
    );
  }
}
