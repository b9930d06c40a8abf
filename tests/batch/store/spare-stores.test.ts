import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sqlText } from '../../../batch/store/sql-text.ts';
import { Store } from '../../../batch/store/store.ts';
import { StoreFile, withScratchStore } from '../../../batch/store/store-file.ts';
import { projectRoot, start } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

async function newFile() {
  const file = new StoreFile(join(scratchFolder(), 'results.duckdb'));
  await file.write((store) => store.run('CREATE TABLE store.main.notes (n INTEGER)'));
  return file;
}
const add = (file) => file.write((store) => store.run('INSERT INTO store.main.notes VALUES (1)'));
const count = async (file) =>
  (await file.read((store) => store.all('SELECT count(*) AS n FROM store.main.notes')))[0].n;

test('reads and writes by turns start DuckDB only for the first read, and see all that was written', async () => {
  const file = await newFile();
  const started = vi.spyOn(Store, 'start');
  for (let rows = 1; rows <= 4; rows++) {
    await add(file);
    expect(await count(file)).toBe(rows);
  }
  expect(started).toHaveBeenCalledTimes(1);
});

test('between two uses another process can write, even after a result was left half read', async () => {
  const file = await newFile();
  await add(file);
  const unfinished = await file.read((store) => store.connection.stream('FROM store.main.notes, range(1e7::INT)'));
  const script = `const db = await require('@duckdb/node-api').DuckDBInstance.create(process.argv[1]);
    await (await db.connect()).run('INSERT INTO notes VALUES (2)');`;
  const other = start(process.execPath, ['-e', `(async () => { ${script} })()`, file.path], { cwd: projectRoot });
  expect(await other.done).toMatchObject({ code: 0, stderr: '' });
  expect([await count(file), unfinished.columnCount]).toEqual([2, 2]);
});

test('each write may spill beside its own file', async () => {
  for (const file of [await newFile(), await newFile()]) {
    const folders = await file.write((store) => store.all(`SELECT current_setting('temp_directory') AS folder`));
    expect(folders).toEqual([{ folder: `${file.realPath}.tmp` }]);
  }
});

test('a store that is deleted begins anew', async () => {
  const file = await newFile();
  expect(await count(file)).toBe(0);
  rmSync(file.path);
  await file.write(async () => {});
  await expect(count(file)).rejects.toThrow(/notes does not exist/);
});

test('no setting, attachment or temporary table is left for the next use', async () => {
  const file = await newFile();
  const describe = (store) =>
    store.all(`SELECT current_setting('threads') AS threads, (SELECT count(*) FROM duckdb_databases()) AS databases,
      (SELECT count(*) FROM duckdb_tables()) AS tables`);
  const clean = await file.write(describe);
  for (const sql of [
    'SET threads = 99',
    "SELECT 1; ATTACH ':memory:' AS other",
    'CREATE TEMP TABLE left_over (n INT)',
  ]) {
    await file.write((store) => store.run(sql));
    expect(await file.write(describe)).toEqual(clean);
  }
  const empty = await withScratchStore(describe);
  await withScratchStore((store) => store.run('CREATE TABLE store.main.left_over (n INT)'));
  expect(await withScratchStore(describe)).toEqual(empty);
});

test('a later read is locked down as the first was, and may not write where an earlier one could', async () => {
  const file = await newFile();
  const output = `${file.path}.csv`;
  const copy = (store) => store.run(`COPY store.main.notes TO ${sqlText(output)}`);
  await file.read(copy, output);
  for (const read of [(work) => file.read(work), withScratchStore]) {
    await read(async () => {});
    await expect(read((store) => store.run(`COPY (SELECT 1) TO ${sqlText(output)}`))).rejects.toThrow(/Permission/);
  }
});
