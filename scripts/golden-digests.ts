import { join } from 'node:path';
import { runExperiment } from '../app/run.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';

export interface Golden {
  version: string;
  digest: string;
}

/** Plays a golden experiment, which is any file in tests/golden, in a store of its own. */
export function playGolden(file: string, workers?: number): Promise<Golden> {
  return withTemporaryFolder(async (folder) => {
    const { game, digest, errors } = await runExperiment(file, {
      db: join(folder, 'golden.duckdb'),
      workers,
      replays: 0,
    });
    if (errors.length > 0 || digest === null) throw new Error(`${file}: ${errors[0]?.message}`);
    return { version: game.version, digest };
  });
}
