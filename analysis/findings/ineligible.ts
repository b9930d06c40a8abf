import type { Gate } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { GateResult } from '../results.ts';
import { embed, type Reference } from '../scope/expression.ts';
import type { Scope } from '../scope/scope.ts';
import { median } from '../statistics/intervals.ts';
import { commonest } from './evidence.ts';
import { exampleSeeds, type Finding } from './finding.ts';
import { amount, outOf } from './phrases.ts';

const LEAST_LEFT_OUT = 0.25;
/** One seat or value is named as the cause when it stands behind this share of the games. */
const MOSTLY = 0.8;
const MOST_GAMES = 2_000;

interface LeftOut {
  id: number;
  seed: number;
  turns: number;
  winner: number;
  reason: string;
}

/** The seat that a condition looked at, in one game. */
interface Culprit extends LeftOut {
  seat: number;
  last: number;
  peak: number;
  eliminated: number | null;
}

/** Reads the seat that `holder` means, such as lowest or p1, with its metric's peak and the turn that it went out. */
async function readCulprits(
  scope: Scope,
  games: LeftOut[],
  holder: string,
  metric: string,
  atTurn?: number,
): Promise<Culprit[]> {
  const { store, batch, queries } = scope;
  const value = sqlName(metric);
  const inGames = `match_id IN (${games.map(({ id }) => id).join(', ')})`;
  const recorded = queries.shape.perSeat.metrics.map(({ name }) => foldCase(name));
  const history = `
    SELECT match_id, seat,
      ${recorded.includes(foldCase(metric)) ? `max(${value}) FILTER (turn <= ${atTurn ?? 'turn'})` : 'NULL'} AS peak,
      ${recorded.includes('alive') ? 'min(turn) FILTER (alive = 0)' : 'NULL'} AS dead
    FROM ${tableOf(batch.id, 'turns')} WHERE ${inGames} GROUP BY match_id, seat`;
  const eliminations = `SELECT match_id, seat, min(turn) AS turn FROM ${tableOf(batch.id, 'events')}
    WHERE kind = 'eliminated' AND ${inGames} GROUP BY ALL`;
  const chosen = { lowest: 'true', highest: 'true', winner: 's.won' }[holder] ?? `seat = ${holder.slice(1)}`;
  const rows = await store.all<Pick<Culprit, 'id' | 'seat' | 'last' | 'peak' | 'eliminated'>>(`
    SELECT match_id AS id, seat, s.${value} AS last, coalesce(h.peak, s.${value}) AS peak, coalesce(h.dead, e.turn) AS eliminated
    FROM (${queries.seats({ mentions: new Set([foldCase(metric)]), atTurn })}) s
      JOIN (${history}) h USING (match_id, seat) LEFT JOIN (${eliminations}) e USING (match_id, seat)
    WHERE ${chosen} AND s.${value} IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY match_id ORDER BY s.${value} ${holder === 'highest' ? 'DESC' : 'ASC'}, s.won, seat) = 1
    ORDER BY match_id`);
  const byId = new Map(games.map((game) => [game.id, game]));
  return rows.map((row) => ({ ...(byId.get(row.id) as LeftOut), ...row }));
}

function fateOf(culprits: readonly Culprit[]): string {
  const eliminations = culprits.flatMap(({ eliminated }) => eliminated ?? []);
  if (eliminations.length > culprits.length / 2)
    return `, and is eliminated by median turn ${amount(median(eliminations))}`;
  const losses = culprits.filter(({ seat, winner }) => winner >= 0 && winner !== seat).map(({ turns }) => turns);
  return losses.length > culprits.length / 2 ? `, and loses by median turn ${amount(median(losses))}` : '';
}

function describeCulprits(all: readonly Culprit[], holder: string, metric: string, games: number): string {
  const [seat, same] = commonest(all, (culprit) => culprit.seat);
  const isOneSeat = same.length >= MOSTLY * all.length;
  const culprits = isOneSeat ? same : all;
  const who = isOneSeat ? `seat ${seat}` : holder === 'winner' ? 'the winner' : `the ${holder} seat`;
  const peak = Math.max(...culprits.map((culprit) => culprit.peak));
  const usual = median(culprits.map(({ last }) => last));
  const what =
    holder !== 'highest' && peak === usual
      ? `never passes ${metric} ${amount(peak)}`
      : `ends with median ${metric} ${amount(usual)}`;
  return `${who} ${what} in ${outOf(culprits.length, games)}${fateOf(culprits)}`;
}

function describeEndings(leftOut: readonly LeftOut[]): string {
  const [reason, alike] = commonest(leftOut, (game) => game.reason);
  const length = amount(median(leftOut.map(({ turns }) => turns)));
  return `they end by median turn ${length}, ${alike.length === leftOut.length ? 'all' : amount(alike.length)} of them as "${reason}"`;
}

async function causeOf(scope: Scope, gate: Gate, leftOut: LeftOut[], games: number): Promise<string> {
  const isSeat = ({ name }: Reference): boolean => /^(lowest|highest|winner|p\d+)$/i.test(name);
  for (const { name, field = '' } of (await scope.referencesOf(gate.where ?? '')).filter(isSeat)) {
    const metric = scope.queries.seatNumbers.find((other) => foldCase(other) === foldCase(field));
    const culprits = metric ? await readCulprits(scope, leftOut, foldCase(name), metric, gate.atTurn) : [];
    if (metric && culprits.length > 0) return describeCulprits(culprits, foldCase(name), metric, games);
  }
  return describeEndings(leftOut);
}

/** Why a gate's `where` leaves out many of a variant's games. Gates that share a condition share one finding. */
export async function findIneligible(
  scope: Scope,
  gates: readonly Gate[],
  results: readonly GateResult[],
): Promise<Finding[]> {
  const findings = new Map<string, Finding>();
  for (const result of results) {
    const gate = gates.find(
      ({ name, variant }) => name === result.name && (variant ?? result.variant) === result.variant,
    );
    const key = JSON.stringify([result.variant, gate?.where, gate?.atTurn]);
    const matters =
      result.verdict === 'inconclusive' || result.excluded >= LEAST_LEFT_OUT * (result.games + result.excluded);
    if (gate?.where === undefined || gate.by.length > 0 || result.excluded === 0 || !matters || findings.has(key))
      continue;

    const isPool = !scope.batch.experiment.variants.some(({ name }) => name === result.variant);
    const games = await scope.store.all<LeftOut & { isLeftOut: boolean }>(`
      SELECT match_id AS id, seed, "#turns" AS turns, winner_seat AS winner, reason, NOT TRY${embed(gate.where)} AS "isLeftOut"
      FROM (${(await scope.check(gate)).rows()}) WHERE ${isPool ? 'true' : `variant = ${sqlText(result.variant)}`}
      ORDER BY match_id LIMIT ${MOST_GAMES}`);
    const leftOut = games.filter(({ isLeftOut }) => isLeftOut);
    // A condition on the seed, the variant or a label picks games on purpose.
    const isChoice = (await scope.referencesOf(gate.where)).every(({ name, field }) =>
      isSetupName(scope, field ?? name),
    );
    if (leftOut.length === 0 || isChoice) continue;
    const message = `"${gate.name}" leaves out ${outOf(leftOut.length, games.length)}: ${await causeOf(scope, gate, leftOut, games.length)}.`;
    findings.set(key, { kind: 'ineligible', variant: result.variant, message, seeds: exampleSeeds(leftOut) });
  }
  return [...findings.values()];
}

function isSetupName({ queries }: Scope, name: string): boolean {
  const labels = queries.shape.perSeat.labels.map((label) => foldCase(label.name));
  return ['seed', 'variant', 'rotation', 'player', ...labels].includes(foldCase(name));
}
