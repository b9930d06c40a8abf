// node dist/scripts/store-fixture.js: writes the fixture of the present store format, which later releases must open.
// Run it once for each new format. A released format's fixture is never made again.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type ExperimentFile, importTelemetry, runExperiment } from '../app/index.ts';
import { FORMAT_VERSION } from '../batch/store/format.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';
import { describeStore } from './store-contents.ts';

const fixtures = fileURLToPath(new URL('../../tests/fixtures/', import.meta.url));
const fixture = `${fixtures}stores/format-${FORMAT_VERSION}`;
const db = 'results.duckdb';

const PLAIN = {
  game: './dice.mjs',
  seeds: 4,
  players: ['plain', { ai: 'quick', boost: 1 }],
  set: { goal: 12 },
  metrics: { lead: 'highest.distance - lowest.distance' },
  gates: [
    { name: 'close', median: 'lead', at_most: 5 },
    { name: 'fair', share: 'won', by: 'player', at_least: 0.2, confidence: 0.9 },
  ],
} satisfies ExperimentFile;

/** One batch of each kind that a store can hold. */
async function fillStore(): Promise<void> {
  copyFileSync(`${fixtures}dice.mjs`, 'dice.mjs');
  const seat_metrics = { halfway: { first_turn: 'distance >= 6' } };
  await runExperiment({ ...PLAIN, name: 'sweep', seat_metrics, sweep: { fault: [0, 1] } }, { db });
  await runExperiment({ ...PLAIN, name: 'before' }, { db, saveBaseline: 'baseline.json' });
  const gates = [{ name: 'longer', mean: 'turns', versus: 'baseline', change: 'absolute' as const, at_least: 0 }];
  await runExperiment(
    { ...PLAIN, name: 'after', set: { goal: 20 }, record_every: 2, gates },
    { db, baseline: 'baseline.json' },
  );
  await runExperiment({ ...PLAIN, name: 'split', rotate_seats: true }, { db, shard: '1/2' });
  writeFileSync('telemetry.csv', 'game,turn,seat,won,gold\n1,9,0,true,5\n1,9,1,false,3.5\n');
  await importTelemetry(['telemetry.csv'], { db });
  copyFileSync(`${fixtures}brawl.mjs`, 'brawl.mjs');
  await runExperiment({ game: './brawl.mjs', name: 'drawn', seeds: 2, players: ['a', 'b'] }, { db });
  await runExperiment({ ...PLAIN, name: 'cached', seeds: 6 }, { db, cache: true });
  await runExperiment({ ...PLAIN, name: 'screened', seeds: 10, screen: { knobs: 'goal' } }, { db });
  copyFileSync(`${fixtures}elements.mjs`, 'elements.mjs');
  const field = { game: './elements.mjs', seeds: 1, gates: [{ name: 'first', share: 'winner_seat = 0', at_least: 0 }] };
  const variants = { one: null, other: { set: { flat: true } } };
  const matchups = { deck: [['fire', 'junk'], ['ground']], mirrors: true };
  await runExperiment({ ...field, name: 'strata', variants, matchups }, { db });
  await runExperiment({ ...field, name: 'sampled', matchups: { elo: [...new Array(46).keys()] } }, { db });
}

if (existsSync(`${fixture}.duckdb.gz`)) {
  console.error(`Format ${FORMAT_VERSION} has its fixture already, and that must stay as it is.`);
  process.exit(2);
}
mkdirSync(`${fixtures}stores`, { recursive: true });
await withTemporaryFolder(async (folder) => {
  process.chdir(folder);
  await fillStore();
  writeFileSync(`${fixture}.duckdb.gz`, gzipSync(readFileSync(db), { level: 9 }));
  writeFileSync(`${fixture}.json.gz`, gzipSync(JSON.stringify(await describeStore(db))));
  process.chdir(fixtures);
});
