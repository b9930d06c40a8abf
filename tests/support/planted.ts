import { join } from 'node:path';
import { runExperiment, tuneExperiment } from '../../app/index.ts';
import { projectRoot } from './cli.ts';
import { scratchFolder } from './scratch.ts';

export const plantedGame = join(projectRoot, 'tests', 'fixtures', 'planted.mjs');

const inScratch =
  (job) =>
  (experiment, options = {}) =>
    job(
      { game: plantedGame, ...experiment },
      { db: join(scratchFolder(), 'results.duckdb'), workers: 1, replays: 0, ...options },
    );

/** These play the planted game, through the library and into a store of their own. */
export const runPlanted = inScratch(runExperiment);
export const tunePlanted = inScratch(tuneExperiment);
