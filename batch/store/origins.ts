// What a later run must know of a batch to take its matches, or to estimate from its speed. Not every batch has this.
import { deflateSync, inflateSync } from 'node:zlib';
import type { PlannedMatch } from '../run/plan.ts';
import type { Store } from './store.ts';
import { schemaOf } from './tables.ts';

export interface Origin {
  /** A hash of the game and of autoplay. It is empty once the batch's matches are not to be taken. */
  build: string;
  /** What else the game could read when the batch began, and which of that changed while it was played. */
  watched: Record<string, string>;
  written: string[];
  /** Those of them that the game's first matches gave a new content. */
  outputs: string[];
}

/** How long the matches took that a batch played itself. */
export interface Effort {
  matches: number;
  milliseconds: number;
}

export type StoredOrigin = Origin & Effort & { hasPlan: boolean };

const originOf = (batchId: number): string => `store.${schemaOf(batchId)}.origin`;

export async function batchesWithOrigin(store: Store): Promise<Set<string>> {
  const tables = await store.all<{ name: string }>(
    `SELECT schema_name AS name FROM duckdb_tables() WHERE database_name = 'store' AND table_name = 'origin'`,
  );
  return new Set(tables.map(({ name }) => name));
}

export async function readOrigin(store: Store, batchId: number): Promise<StoredOrigin> {
  const [{ facts, written, ...rest }] = await store.all<Effort & Record<'build' | 'facts' | 'written', string>>(
    `SELECT * EXCLUDE (plan), plan IS NOT NULL AS hasPlan FROM ${originOf(batchId)}`,
  );
  return { ...JSON.parse(facts), written: JSON.parse(written), ...rest };
}

export async function createOrigin(store: Store, batchId: number, { build, written, ...facts }: Origin): Promise<void> {
  await store.run(
    `CREATE TABLE ${originOf(batchId)} AS SELECT ?::VARCHAR AS build, ?::VARCHAR AS facts, ?::VARCHAR AS written, 0 AS matches, 0::DOUBLE AS milliseconds, NULL::VARCHAR AS plan`,
    [build, JSON.stringify(facts), JSON.stringify(written)],
  );
}

export function addToOrigin(store: Store, batchId: number, more: Effort, written: readonly string[]): Promise<void> {
  return store.run(
    `UPDATE ${originOf(batchId)} SET matches = matches + ?, milliseconds = milliseconds + ?::DOUBLE, written = ?`,
    [more.matches, String(more.milliseconds), JSON.stringify(written)],
  );
}

/** Stores a batch's matches, where they are not those that its experiment plans. */
export function storePlan(store: Store, batchId: number, plan: readonly PlannedMatch[]): Promise<void> {
  const packed = deflateSync(plan.map((match) => JSON.stringify(match)).join('\n'), { level: 1 });
  return store.run(`UPDATE ${originOf(batchId)} SET plan = ?`, [packed.toString('base64')]);
}

export async function readPlan(store: Store, batchId: number): Promise<PlannedMatch[]> {
  const [{ plan }] = await store.all<{ plan: string }>(`SELECT plan FROM ${originOf(batchId)}`);
  const lines = inflateSync(Buffer.from(plan, 'base64')).toString().split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Keeps every later run from taking a batch's matches. */
export function disown(store: Store, batchId: number): Promise<void> {
  return store.run(`UPDATE ${originOf(batchId)} SET build = ''`);
}
