import { type BatchFacts, batchFactsSchema } from '../../batch/import/batch-facts.ts';
import { booleanValue, isMissingNumber } from '../../batch/import/cells.ts';
import { BATCH_COLUMN, keyOf, MATCH_PREFIX, METRIC_PREFIX, meaningOf } from '../../batch/import/column-names.ts';
import { LABEL_PREFIX } from '../../batch/match/names.ts';
import { redact } from '../../batch/secrets/redact.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { type TableName, tableOf } from '../../batch/store/tables.ts';
import type { Field, Shape } from '../scope/shape.ts';

/** With more different values than this, a label is marked as one without a look at them. */
const MOST_VALUES_CHECKED = 1000;

/** More crashed matches than this are not listed. One is enough to keep the verdict. */
const MOST_ERRORS_KEPT = 100;
const IS_FIRST_ROW = `(r.match_id, r.turn, r.seat) = (SELECT min((match_id, turn, seat)) FROM r)`;

const isPlainText = (text: string): boolean =>
  /^\p{L}/u.test(text) && !isMissingNumber(text) && booleanValue(text) === undefined;

/** Whether `import` would take this name for something else. */
const isMisleading = (name: string): boolean => keyOf(name) !== undefined || meaningOf(name).name !== name;

/** Writes the query for a batch's full table, with just enough in its header for `import` to read it back. */
class TelemetryQuery {
  constructor(
    private readonly store: Store,
    private readonly shape: Shape,
  ) {}

  async sql(): Promise<string> {
    const { batch, perSeat, perMatch } = this.shape;
    const gameId = perMatch.labels.find(({ name }) => name === 'game' && batch.experiment.game.kind === 'imported');
    const hasEvents = await this.hasRow('events', 'true');
    const facts = await this.facts();
    const columns = [
      ...(gameId ? [`m.${sqlName(gameId.column)} AS game`] : []),
      'm.seed, m.variant, m.rotation, r.turn, r.seat, s.player',
      ...(await this.labels(perSeat.labels, 'seats')),
      ...this.metrics(perSeat.metrics, 'r', ''),
      's.won, m.reason, m.capped',
      ...((await this.hasRow('matches', 'open_ended <> capped')) ? ['m.open_ended'] : []),
      ...this.metrics(perMatch.metrics, 'm', MATCH_PREFIX),
      ...(await this.labels(
        perMatch.labels.filter((label) => label !== gameId),
        'matches',
      )),
      ...(hasEvents ? ['e.event_log'] : []),
      ...(facts
        ? [`CASE WHEN ${IS_FIRST_ROW} THEN ${sqlText(JSON.stringify(facts))} END AS ${sqlName(BATCH_COLUMN)}`]
        : []),
    ];
    return `WITH r AS NOT MATERIALIZED (${this.rows()})
      SELECT ${columns.join(', ')} FROM r
      JOIN ${this.table('matches')} m ON m.match_id = r.match_id
      JOIN ${this.table('seats')} s ON s.match_id = r.match_id AND s.seat = r.seat
      ${hasEvents ? `LEFT JOIN (${this.eventLogs()}) e ON (e.match_id, e.turn, e.seat) = (r.match_id, r.turn, r.seat)` : ''}
      ORDER BY r.match_id, r.turn, r.seat`;
  }

  /** What decides a verdict beside the rows. Undefined when an import would come to the same without it. */
  private async facts(): Promise<BatchFacts | undefined> {
    const { experiment, game, knobs, digest, planned } = this.shape.batch;
    const { variants, study, recordEvery, cappedGames, untilDecided, seeds, set } = experiment;
    const errors = await this.store.all<NonNullable<BatchFacts['errors']>[number]>(
      `SELECT variant, seed, rotation, message FROM ${this.table('errors')} ORDER BY match_id LIMIT ${MOST_ERRORS_KEPT}`,
    );
    const { cooperative, content, unorderedSeats, seedsStandFor, seedsAreIds } = game;
    const isPlayed = experiment.game.kind !== 'imported' || game.allDrawn;
    const allDrawn = (isPlayed && !(await this.hasRow('matches', 'len(winners) > 0'))) || undefined;
    const matters = [
      allDrawn,
      study,
      recordEvery,
      cappedGames,
      untilDecided,
      cooperative,
      content,
      unorderedSeats,
      seedsStandFor,
      seedsAreIds,
    ];
    const isSolo = this.shape.seats === 1;
    if (variants.length === 1 && errors.length === 0 && digest !== null && !isSolo && !matters.some(Boolean))
      return undefined;
    return batchFactsSchema.parse({
      design: {
        ...experiment,
        seeds: untilDecided && seeds,
      },
      game: { ...game, allDrawn },
      knobs: { ...knobs, ...set },
      planned: digest === null ? planned : undefined,
      errors:
        errors.length > 0
          ? errors.map((error) => ({ ...error, message: redact(error.message).slice(0, 200) }))
          : undefined,
    });
  }

  /** The recorded rows, and an empty one for a seat that has none, so that it is not lost. */
  private rows(): string {
    return `FROM ${this.table('turns')} UNION ALL BY NAME
      SELECT match_id, turns AS turn, seat
      FROM (SELECT match_id, seat FROM ${this.table('seats')} ANTI JOIN ${this.table('turns')} USING (match_id, seat))
      JOIN ${this.table('matches')} USING (match_id)`;
  }

  /** Each event stands on the row of its turn and seat, or else on its match's last row. */
  private eventLogs(): string {
    return `
      SELECT match_id, home.turn AS turn, home.seat AS seat, to_json(list(event ORDER BY event.position))::VARCHAR AS event_log
      FROM (
        SELECT match_id, CASE WHEN own.turn IS NULL THEN last.home ELSE {turn: own.turn, seat: own.seat} END AS home,
          struct_pack(e.position, e.turn, e.seat, e.kind, e.name, e.value, e.x, e.y, e.place) AS event
        FROM ${this.table('events')} e
        LEFT JOIN (SELECT match_id, turn, seat FROM r) own USING (match_id, turn, seat)
        JOIN (SELECT match_id, max({turn: turn, seat: seat}) AS home FROM r GROUP BY match_id) last USING (match_id)
      ) GROUP BY match_id, home`;
  }

  private metrics(fields: readonly Field[], alias: string, prefix: string): string[] {
    return fields.map(({ name, column }) => {
      const header = prefix + (isMisleading(name) ? METRIC_PREFIX : '') + name;
      return `${alias}.${sqlName(column)} AS ${sqlName(header)}`;
    });
  }

  private async labels(fields: readonly Field[], table: 'seats' | 'matches'): Promise<string[]> {
    const columns: string[] = [];
    for (const { name, column } of fields) {
      const values = await this.store.all<{ text: string }>(`
        SELECT DISTINCT ${sqlName(column)} AS text FROM ${this.table(table)}
        WHERE ${sqlName(column)} IS NOT NULL LIMIT ${MOST_VALUES_CHECKED}`);
      const isPlain =
        values.length > 0 && values.length < MOST_VALUES_CHECKED && values.every(({ text }) => isPlainText(text));
      const header = (isPlain && !isMisleading(name) ? '' : LABEL_PREFIX) + name;
      const [alias, prefix] = table === 'seats' ? ['s', ''] : ['m', MATCH_PREFIX];
      columns.push(`${alias}.${sqlName(column)} AS ${sqlName(prefix + header)}`);
    }
    return columns;
  }

  private async hasRow(table: TableName, condition: string): Promise<boolean> {
    return (await this.store.all(`SELECT 1 FROM ${this.table(table)} WHERE ${condition} LIMIT 1`)).length > 0;
  }

  private table(name: TableName): string {
    return tableOf(this.shape.batch.id, name);
  }
}

/** One row per match, turn and seat, with all that gates can see of a batch. */
export function telemetryQuery(store: Store, shape: Shape): Promise<string> {
  return new TelemetryQuery(store, shape).sql();
}
