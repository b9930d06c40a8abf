import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runExperiment } from '../app/run.ts';

export interface Golden {
  version: string;
  digest: string;
}

/** Plays a golden experiment, which is any file in tests/golden, in a store of its own. */
export async function playGolden(file: string, workers?: number): Promise<Golden> {
  const folder = mkdtempSync(join(tmpdir(), 'autoplay-golden-'));
  try {
    const { game, digest, errors } = await runExperiment(file, { db: join(folder, 'golden.duckdb'), workers });
    if (errors.length > 0 || digest === null) throw new Error(`${file}: ${errors[0]?.message}`);
    return { version: game.version, digest };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
