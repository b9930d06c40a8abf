import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Sampler } from './measure.ts';

// This file runs from dist/, to which the build copies no C.
const SOURCE = fileURLToPath(new URL('../../../scripts/bench/connect-four.c', import.meta.url));
const PROGRAM = fileURLToPath(new URL('./connect-four-baseline', import.meta.url));
const SEARCHES_A_SAMPLE = 500;

/** A case cannot run on this machine. The message says what to install. */
export class MissingTool extends Error {}

/** Compiles the C baseline. Each sample is its MCTS iterations per CPU second. */
export function cBaseline(): Sampler {
  const compiler = process.env.CC || 'cc';
  const { error, status } = spawnSync(compiler, ['-O2', SOURCE, '-o', PROGRAM, '-lm'], { stdio: 'inherit' });
  if (error) {
    throw new MissingTool(`the baseline needs a C compiler, and "${compiler}" was not found. Install one, or set CC.`);
  }
  if (status !== 0) throw new MissingTool(`"${compiler}" could not compile ${SOURCE}. Set CC to gcc or clang.`);
  return () => Number.parseFloat(execFileSync(PROGRAM, [String(SEARCHES_A_SAMPLE)], { encoding: 'utf8' }));
}
