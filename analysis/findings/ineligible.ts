import type { Gate } from '../../batch/experiment/experiment.ts';
import { isNamed } from '../../batch/experiment/strata.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { commonest, groupBy } from '../group-by.ts';
import type { GateResult } from '../results.ts';
import { embed, type Reference } from '../scope/expression.ts';
import type { Scope } from '../scope/scope.ts';
import { tableIn, type Window } from '../scope/windows.ts';
import type { SeedSample } from '../seed-sample.ts';
import { median } from '../statistics/intervals.ts';
import { exampleSeeds, type Finding, notingSample } from './finding.ts';
import { amount, outOf } from './phrases.ts';

const LEAST_LEFT_OUT = 0.25;
/** One seat or value is named as the cause when it stands behind this share of the games. */
const MOSTLY = 0.8;

interface LeftOut {
  id: number;
  seed: number;
  turns: number;
  reason: string;
}

/** The seat that a condition looked at, in one game. */
interface Culprit {
  id: number;
  seat: number;
  last: number;
  peak: number;
  eliminated: number | null;
  /** The game's length, if the seat lost it. */
  lostAt: number | null;
}

/** The seat that a condition looks at, such as lowest or p1, and its metric. */
interface Suspect {
  holder: string;
  metric: string;
}

/** Reads the suspect's seat in a window of games, with its metric's peak and the turn that it went out. */
function readCulprits(
  { store, batch, queries }: Scope,
  window: Window,
  { holder, metric }: Suspect,
  atTurn?: number,
): Promise<Culprit[]> {
  const value = sqlName(metric);
  const recorded = queries.shape.perSeat.metrics.map(({ name }) => foldCase(name));
  const history = `
    SELECT match_id, seat,
      ${recorded.includes(foldCase(metric)) ? `max(${value}) FILTER (turn <= ${atTurn ?? 'turn'})` : 'NULL'} AS peak,
      ${recorded.includes('alive') ? 'min(turn) FILTER (alive = 0)' : 'NULL'} AS dead
    FROM ${tableIn(batch.id, 'turns', window)} GROUP BY match_id, seat`;
  const eliminations = `SELECT match_id, seat, min(turn) AS turn FROM ${tableIn(batch.id, 'events', window)}
    WHERE kind = 'eliminated' GROUP BY ALL`;
  const decided = `SELECT match_id, turns FROM ${tableIn(batch.id, 'matches', window)} WHERE len(winners) > 0`;
  const chosen = { lowest: 'true', highest: 'true', winner: 's.won' }[holder] ?? `seat = ${holder.slice(1)}`;
  // A first turn that never came is later than any other.
  const last = queries.isFirstTurn(metric) ? `coalesce(s.${value}, 'inf')` : `s.${value}`;
  return store.all<Culprit>(`
    SELECT match_id AS id, seat, ${last} AS last, coalesce(h.peak, ${last}) AS peak,
      coalesce(h.dead, e.turn) AS eliminated, CASE WHEN NOT s.won THEN d.turns END AS "lostAt"
    FROM (${queries.seats({ mentions: new Set([foldCase(metric)]), atTurn, window })}) s
      JOIN (${history}) h USING (match_id, seat) LEFT JOIN (${eliminations}) e USING (match_id, seat)
      LEFT JOIN (${decided}) d USING (match_id)
    WHERE ${chosen} AND ${last} IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY match_id ORDER BY ${last} ${holder === 'highest' ? 'DESC' : 'ASC'}, s.won, seat) = 1`);
}

function fateOf(culprits: readonly Culprit[]): string {
  const eliminations = culprits.flatMap(({ eliminated }) => eliminated ?? []);
  if (eliminations.length > culprits.length / 2)
    return `, and is eliminated by median turn ${amount(median(eliminations))}`;
  const losses = culprits.flatMap(({ lostAt }) => lostAt ?? []);
  return losses.length > culprits.length / 2 ? `, and loses by median turn ${amount(median(losses))}` : '';
}

function describeCulprits(all: readonly Culprit[], { holder, metric }: Suspect, games: number): string {
  const [seat, same] = commonest(all, (culprit) => culprit.seat);
  const isOneSeat = same.length >= MOSTLY * all.length;
  const culprits = isOneSeat ? same : all;
  const who = isOneSeat ? `seat ${seat}` : holder === 'winner' ? 'the winner' : `the ${holder} seat`;
  const never = culprits.filter(({ last }) => last === Infinity);
  if (never.length >= culprits.length / 2) {
    return `${who} never reaches ${metric} in ${outOf(never.length, games)}${fateOf(never)}`;
  }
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

function suspectsIn({ queries }: Scope, references: readonly Reference[]): Suspect[] {
  return references.flatMap(({ name, field = '' }) => {
    const metric = queries.seatNumbers.find((other) => foldCase(other) === foldCase(field));
    return metric && /^(lowest|highest|winner|p\d+)$/i.test(name) ? [{ holder: foldCase(name), metric }] : [];
  });
}

function isSetupName({ queries }: Scope, name: string): boolean {
  const labels = queries.shape.perSeat.labels.map((label) => foldCase(label.name));
  return ['seed', 'variant', 'rotation', 'player', ...labels].includes(foldCase(name));
}

/** A result that needs explaining, with its gate. */
interface Case {
  gate: Gate & { where: string };
  variant: string;
}

/** Explains one condition in each of these variants, from `most` games of each. */
async function explain(scope: Scope, cases: readonly Case[], sample: SeedSample, most: number): Promise<Finding[]> {
  const [{ gate }] = cases;
  const references = await scope.referencesOf(gate.where);
  // A condition on the seed, the variant or a label picks games on purpose.
  if (references.every(({ name, field }) => isSetupName(scope, field ?? name))) return [];
  const ids = cases.map(({ variant }) => sample.idsOf(variant, most));
  const { rows, measure } = await scope.check(gate);
  const byId = new Map<number, LeftOut>();
  await scope.forEachOf(sample.windowsOf(ids.flat()), async (window) => {
    const games = await scope.store.all<LeftOut>(`
      SELECT match_id AS id, seed, "#turns" AS turns, reason
      FROM (${rows({ window })}) WHERE TRY${embed(measure.where as string)} IS NOT TRUE`);
    for (const game of games) byId.set(game.id, game);
  });
  const leftOut = ids.map((own) => own.sort((a, b) => a - b).flatMap((id) => byId.get(id) ?? []));

  const causes: (string | undefined)[] = [];
  for (const suspect of suspectsIn(scope, references)) {
    const unexplained = leftOut.flatMap((games, index) => (causes[index] ? [] : games.map(({ id }) => id)));
    const culprits = new Map<number, Culprit>();
    await scope.forEachOf(sample.windowsOf(unexplained), async (window) => {
      for (const culprit of await readCulprits(scope, window, suspect, gate.atTurn)) culprits.set(culprit.id, culprit);
    });
    for (const [index, games] of leftOut.entries()) {
      const own = games.flatMap(({ id }) => culprits.get(id) ?? []);
      if (own.length > 0) causes[index] ??= describeCulprits(own, suspect, ids[index].length);
    }
  }
  return cases.flatMap(({ gate: { name }, variant }, index) => {
    const [games, read] = [leftOut[index], ids[index].length];
    if (games.length === 0) return [];
    const message = `"${name}" leaves out ${outOf(games.length, read)}: ${causes[index] ?? describeEndings(games)}.`;
    const finding: Finding = { kind: 'ineligible', variant, message, seeds: exampleSeeds(games) };
    return notingSample(finding, read, sample.gamesOf(variant));
  });
}

/** Why a gate's `where` leaves out many of a variant's games. Gates that share a condition share one finding. */
export async function findIneligible(
  scope: Scope,
  gates: readonly Gate[],
  results: readonly GateResult[],
  sample: SeedSample,
  most: number,
): Promise<Finding[]> {
  const cases = results.flatMap(({ name, variant, verdict, games, excluded }): Case[] => {
    const gate = gates.find(
      (other) => other.name === name && isNamed(scope.batch.experiment, other.variant ?? variant, variant),
    );
    const matters = verdict === 'inconclusive' || excluded >= LEAST_LEFT_OUT * (games + excluded);
    if (gate?.where === undefined || gate.by.length > 0 || excluded === 0 || !matters) return [];
    return [{ gate: { ...gate, where: gate.where }, variant }];
  });
  const findings: Finding[] = [];
  for (const alike of groupBy(cases, ({ gate }) => `${gate.atTurn} ${gate.where}`).values()) {
    const firsts = [...groupBy(alike, ({ variant }) => variant).values()].map(([first]) => first);
    findings.push(...(await explain(scope, firsts, sample, most)));
  }
  return findings;
}
