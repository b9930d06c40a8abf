import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { listBatches } from '../../app/list.ts';
import { Random } from '../../sim/core/random.ts';
import { autoplay, diceGame, startAutoplay } from '../support/cli.ts';
import { contentsOf, until } from '../support/long-runs.ts';
import { scratchFolder } from '../support/scratch.ts';

const KILLS = 50;
const KILLS_PER_BATCH = 5;
const RUN = ['run', 'dice.json', '--resume', '--workers', '2', '--json', '--no-report'];
/** A busy machine makes a run long enough to print these. */
const PROGRESS = /^\d+\/900 games(?: · about .* left)?\n/gm;

const newProject = () => scratchFolder({ 'dice.json': { game: diceGame, seeds: 900, set: { pause_ms: 5 } } });
const storeIn = (folder) => join(folder, '.autoplay', 'results.duckdb');

/** Times alone would seldom hit the milliseconds in which a store is made or written, so most kills aim for those. */
function killPoint(folder, attempt, random) {
  if (attempt === 0) return { isNear: () => existsSync(join(folder, '.autoplay')), delay: random.int(60) };
  if (attempt % 2 === 0) return { isNear: () => true, delay: random.int(2500) };
  return { isNear: () => existsSync(`${storeIn(folder)}.wal`), delay: random.int(40) };
}

/** Resumes one batch until it is complete, killing the first few runs. Returns how many it killed. */
async function playThroughKills(folder, random) {
  for (let attempt = 0; ; attempt++) {
    const { child, done } = startAutoplay(folder, RUN);
    if (attempt < KILLS_PER_BATCH) {
      const { isNear, delay } = killPoint(folder, attempt, random);
      await until(() => isNear() || child.exitCode !== null, 1);
      await Promise.race([sleep(delay), done]);
      child.kill('SIGKILL');
    }
    const { code, signal, stderr } = await done;
    if (signal === null) expect([code, stderr.replace(PROGRESS, '')]).toEqual([0, '']);
    if ((await listBatches({ db: storeIn(folder) })).some(({ partial }) => !partial)) return attempt;
    expect(signal).toBe('SIGKILL');
  }
}

test(`after kill -9 at ${KILLS} random points, --resume ends with what an undisturbed run stores`, async () => {
  const calm = newProject();
  const { digest, games } = (await autoplay(calm, ...RUN)).json;
  const contents = await contentsOf(storeIn(calm));

  let kills = 0;
  const disturb = async (lane) => {
    const random = new Random(lane, 'kills');
    while (kills < KILLS) {
      const folder = newProject();
      const killed = await playThroughKills(folder, random);
      kills += killed;
      expect(await listBatches({ db: storeIn(folder) })).toMatchObject([{ digest, games }]);
      expect(await contentsOf(storeIn(folder))).toEqual(contents);
    }
  };
  await Promise.all([1, 2].map(disturb));
}, 900_000);
