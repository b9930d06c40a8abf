import { join } from 'node:path';
import { runExperiment } from '../../app/index.ts';
import { projectRoot } from './cli.ts';
import { scratchFolder } from './scratch.ts';

export const brawlGame = join(projectRoot, 'tests', 'fixtures', 'brawl.mjs');

/** Plays brawl, a quick game with frames, and writes its report. The result also holds the `db`. */
export async function runBrawl(experiment = {}, options = {}) {
  const db = options.db ?? join(scratchFolder(), 'results.duckdb');
  const file = { name: 'brawl', game: brawlGame, players: ['a', 'b'], seeds: 6, ...experiment };
  return { db, ...(await runExperiment(file, { workers: 1, report: true, replays: 0, ...options, db })) };
}
