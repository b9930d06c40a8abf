import { foldCase } from '../match/names.ts';
import type { PlannedMatch } from '../run/plan.ts';
import { countTopics } from './append.ts';
import { ensureColumns, storedColumns } from './columns.ts';
import { STORED_TABLE_NAMES, STORED_TABLES, type StoredTable, storedTableOf } from './layout.ts';
import { copyReplays, replaysOf } from './replays.ts';
import { sqlName } from './sql-text.ts';
import type { Store } from './store.ts';

/** A batch in a database that is attached under this name. */
export interface AttachedBatch {
  database: string;
  id: number;
}

/** Adds all the matches of some batches to another. Call it inside a transaction. */
export async function copyMatches(store: Store, sources: readonly AttachedBatch[], batchId: number): Promise<void> {
  for (const { database, id } of sources) {
    for (const table of STORED_TABLE_NAMES) {
      await ensureColumns(store, batchId, table, await storedColumns(store, storedTableOf(id, table, database)));
    }
  }
  for (const { database, id } of sources) {
    const renumbered = `REPLACE (topic + ${await countTopics(store, batchId)} AS topic)`;
    for (const table of STORED_TABLE_NAMES) {
      const rows = `SELECT * ${'topic' in STORED_TABLES[table] ? renumbered : ''} FROM ${storedTableOf(id, table, database)}`;
      await store.run(`INSERT INTO ${storedTableOf(batchId, table)} BY NAME ${rows}`);
    }
    await copyReplays(store, database, id, batchId);
  }
}

/** A match of one batch, under its id and names in another. */
export interface MatchCopy extends PlannedMatch {
  from: number;
  /** Set when the other batch has the match already, and lacks only its replay. */
  isStored: boolean;
}

/** Of a table's own columns, those in which some of these rows have a value. */
async function columnsInUse(store: Store, table: string, rows: string, skipped: number): Promise<string[]> {
  const names = (await storedColumns(store, table)).slice(skipped).map(({ name }) => name);
  const [{ counts }] = await store.all<{ counts: number[] }>(
    `SELECT [${['0', ...names.map((name) => `count(rows.${sqlName(name)})`)].join(', ')}] AS counts FROM ${rows}`,
  );
  return names.filter((_, at) => counts[at + 1] > 0);
}

/** Adds some matches of a batch to another, with no column or topic that only its other matches have. Call it inside a transaction. */
export async function copySomeMatches(
  store: Store,
  { database, id }: AttachedBatch,
  batchId: number,
  copies: readonly MatchCopy[],
): Promise<void> {
  await store.run(
    'CREATE TEMP TABLE copies (old_id INTEGER, new_id INTEGER, new_variant VARCHAR, new_rotation INTEGER, is_stored BOOLEAN)',
  );
  const appender = await store.connection.createAppender('copies', 'main', 'temp');
  for (const copy of copies) {
    appender.appendInteger(copy.from);
    appender.appendInteger(copy.id);
    appender.appendVarchar(copy.variant);
    appender.appendInteger(copy.rotation);
    appender.appendBoolean(copy.isStored);
    appender.endRow();
  }
  appender.closeSync();

  const sourceOf = (table: StoredTable): string => storedTableOf(id, table, database);
  const rowsOf = (table: StoredTable): string =>
    `${sourceOf(table)} rows JOIN copies ON rows.match_id = copies.old_id AND NOT copies.is_stored`;
  const fixed = (table: StoredTable): string[] => Object.keys(STORED_TABLES[table]);
  const usedIn = (table: StoredTable): Promise<string[]> =>
    columnsInUse(store, sourceOf(table), rowsOf(table), fixed(table).length);
  // A seat has a column for each metric of its turns, also if its last turn has no value there.
  const ofSeats = [...(await usedIn('seats')), ...(await usedIn('turn_rows'))];
  const used = { matches: await usedIn('matches'), seats: ofSeats, turn_rows: ofSeats, event_rows: [] };

  await store.run(`CREATE TEMP TABLE new_topics AS
    SELECT *, row_number() OVER (ORDER BY topic) - 1 + ${await countTopics(store, batchId)} AS new_topic
    FROM ${sourceOf('topics')} WHERE topic IN (SELECT rows.topic FROM ${rowsOf('event_rows')})`);
  await store.run(
    `INSERT INTO ${storedTableOf(batchId, 'topics')} SELECT new_topic, kind, name, place FROM new_topics`,
  );

  const replaced = new Map([
    ['match_id', 'copies.new_id'],
    ['variant', 'copies.new_variant'],
    ['rotation', 'copies.new_rotation'],
  ]);
  for (const [table, names] of Object.entries(used) as [StoredTable, string[]][]) {
    const kept = new Set([...fixed(table), ...names].map(foldCase));
    const columns = (await storedColumns(store, sourceOf(table))).filter(({ name }) => kept.has(foldCase(name)));
    await ensureColumns(store, batchId, table, columns);
    const isEvents = table === 'event_rows';
    const cellOf = (name: string): string =>
      isEvents && name === 'topic' ? 'new_topics.new_topic' : (replaced.get(name) ?? `rows.${sqlName(name)}`);
    await store.run(`INSERT INTO ${storedTableOf(batchId, table)} BY NAME
      SELECT ${columns.map(({ name }) => `${cellOf(name)} AS ${sqlName(name)}`).join(', ')}
      FROM ${rowsOf(table)} ${isEvents ? 'JOIN new_topics ON rows.topic = new_topics.topic' : ''}
      ORDER BY copies.new_id, rows.rowid`);
  }
  await store.run(`INSERT INTO ${replaysOf(batchId)}
    SELECT min(new_id), any_value(replay), NULL FROM ${replaysOf(id, database)} JOIN copies ON match_id = old_id
    WHERE replay IS NOT NULL GROUP BY old_id`);
}
