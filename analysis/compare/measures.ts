import type { Measure, Statistic } from '../../batch/experiment/experiment.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';

/** A game that ends for more reasons than this is naming something else in `reason`. */
const MOST_REASONS = 20;

const MEAN: Statistic = { kind: 'mean' };
const SHARE: Statistic = { kind: 'share' };

function measure(name: string, statistic: Statistic, expression: string, by?: string): Measure {
  return { name, place: 'compare', statistic, expression, by: by ? [by] : [] };
}

async function reasonsOf({ store, batch }: Scope): Promise<string[]> {
  const rows = await store.all<{ reason: string }>(`
    SELECT reason FROM ${tableOf(batch.id, 'matches')} WHERE reason <> 'capped'
    GROUP BY reason ORDER BY count(*) DESC, reason LIMIT ${MOST_REASONS}`);
  return rows.map(({ reason }) => reason);
}

/** The labels that the experiment gave its players, where they tell the players apart. */
function playerKeys({ batch }: Scope): string[] {
  const seats = batch.experiment.variants.flatMap(({ players }) =>
    players.map(({ ai, options }): Record<string, unknown> => ({ ...options, player: ai })),
  );
  const keys = new Set(seats.flatMap(Object.keys));
  return [...keys].filter((key) => seats.some((seat) => seat[key] !== seats[0][key]));
}

/**
 * For each thing that may be compared, the ways to measure it. The first that both sides can compute is used,
 * since only its type tells whether a file's metric is a number or a condition.
 */
export async function measuresToCompare(a: Scope, b: Scope): Promise<Measure[][]> {
  const reasons = [...new Set([...(await reasonsOf(b)), ...(await reasonsOf(a))])];
  const ofMatch = b.queries.matchFields.map((name) => [MEAN, SHARE].map((kind) => measure(name, kind, sqlName(name))));
  const fixed = [
    measure('turns', MEAN, 'turns'),
    measure('turns', { kind: 'quantile', percent: 50 }, 'turns'),
    measure('capped', SHARE, 'capped'),
    ...reasons.map((reason) => measure(`ends by ${reason}`, SHARE, `reason = ${sqlText(reason)}`)),
    ...['seat', ...playerKeys(b)].map((key) => measure(`wins by ${key}`, SHARE, 'won', `me.${sqlName(key)}`)),
  ];
  const ofSeats = b.queries.seatNumbers.map((name) => measure(`${name} by seat`, MEAN, `me.${sqlName(name)}`, 'seat'));
  return [...fixed.map((only) => [only]), ...ofMatch, ...ofSeats.map((only) => [only])];
}
