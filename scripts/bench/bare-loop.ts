// node bare-loop.js SEEDS THREADS: plays scripted empire games, and keeps nothing of them.
import { isMainThread, Worker, workerData } from 'node:worker_threads';

if (isMainThread) {
  const [seeds, threads] = process.argv.slice(2).map(Number);
  const taken = new Int32Array(new SharedArrayBuffer(4));
  for (let thread = 0; thread < threads; thread++)
    new Worker(new URL(import.meta.url), { workerData: { seeds, taken } });
} else {
  const { loadEmpire } = await import('../../ai/empire/game.ts');
  const { DEFAULTS } = await import('../../batch/experiment/experiment.ts');
  const { effectiveKnobs } = await import('../../sim/core/knobs.ts');
  const { Random } = await import('../../sim/core/random.ts');
  const game = loadEmpire();
  const setup = {
    knobs: effectiveKnobs(game.knobs),
    players: ['scripted', 'scripted'],
    options: [{}, {}],
    banned: [[], []],
    turnLimit: DEFAULTS.turnLimit,
  };
  const ignore = (): void => {};
  const nextSeed = (): number => Atomics.add(workerData.taken, 0, 1) + 1;
  for (let seed = nextSeed(); seed <= workerData.seeds; seed = nextSeed()) {
    await game.play({ ...setup, seed, rng: new Random(seed, 'dice'), event: ignore }, ignore);
  }
}
