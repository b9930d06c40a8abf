import { IN_SEARCH } from '../ai/search/search-error.ts';
import type { PlannedMatch } from '../batch/run/plan.ts';
import { redactedFault } from '../batch/secrets/redact.ts';
import type { Batch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { tableOf } from '../batch/store/tables.ts';
import type { ErrorGroup, MatchError, MatchErrors } from './results.ts';

const MOST_LISTED = 20;
export const MOST_ERROR_SEEDS = 5;

/** Numbers and double-quoted values vary between matches. Those of a line or an exit code tell causes apart. */
const masked = (text: string): string =>
  String.raw`regexp_replace(${text}, '(:\d+\)|code \d+|exit\(\d+)|0x[\da-fA-F]+|-?\d+(\.\d+)?|"[^"]*"', '\1', 'g')`;

/** A process that exits with an error usually says why in the last line of its log. */
const CAUSE = masked(
  String.raw`split_part(message, '${IN_SEARCH}', 1) || CASE WHEN message LIKE 'the process exited%See its log.'
    THEN coalesce(regexp_extract(log, '([^\n]*)\s*$', 1), '') ELSE '' END`,
);

/**
 * A batch's matches that crashed or hung: the first few, and their causes.
 * @param commandFor The command that plays a match again.
 */
export async function listErrors(
  store: Store,
  batch: Batch,
  commandFor: (match: PlannedMatch) => string,
): Promise<MatchErrors> {
  const table = tableOf(batch.id, 'errors');
  const fields = 'match_id AS id, variant, seed, rotation, message, log';
  const errors = await store.all<Omit<MatchError, 'command'> & { id: number }>(
    `SELECT ${fields} FROM ${table} ORDER BY match_id LIMIT ${MOST_LISTED}`,
  );
  const groups =
    errors.length === 0
      ? []
      : await store.all<Omit<ErrorGroup, 'command'> & { id: number }>(`
    SELECT ${fields}, count, seeds, in_search FROM (
      SELECT min(match_id) AS match_id, count(*) AS count, min(DISTINCT seed, ${MOST_ERROR_SEEDS}) AS seeds,
        contains(message, '${IN_SEARCH}') AS in_search
      FROM ${table} GROUP BY ${CAUSE}, in_search
    ) JOIN ${table} USING (match_id) ORDER BY count DESC, match_id LIMIT ${MOST_LISTED}`);
  // Format 1 kept logs as they were printed.
  return {
    errors: errors.map(({ id, ...error }) => ({ ...redactedFault(error), command: commandFor({ id, ...error }) })),
    error_groups: groups.map(({ id, ...group }) => ({
      ...redactedFault(group),
      command: commandFor({ id, ...group }),
    })),
  };
}
