import type { Gate } from '../../batch/experiment/experiment.ts';
import { LABEL_PREFIX } from '../../batch/match/names.ts';
import {
  BASELINE_FORMAT,
  type BaselineFile,
  DIGEST_LENGTH,
  MATCH_COLUMNS,
  SEAT_COLUMNS,
} from '../../batch/store/baseline/format.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { statisticName } from '../gates/figure.ts';
import type { Scope } from '../scope/scope.ts';
import { seatsAtStages } from '../scope/stages.ts';

type Rows = unknown[][];

/** A gate as an experiment file spells it. */
function spellGate(gate: Gate): object {
  const { name, expression, denominator, where, by, bands, variant, versus, change, confidence, content } = gate;
  const bandEntries = bands.map(({ group, atLeast, atMost }) => [group, [atLeast ?? null, atMost ?? null]]);
  return {
    name,
    [gate.metaShare === undefined ? (content?.statistic ?? statisticName(gate)) : 'meta_share']:
      gate.metaShare ?? content?.kind ?? (denominator === undefined ? expression : [expression, denominator]),
    where,
    by: by.length > 0 ? by : undefined,
    at_turn: gate.atTurn,
    at_least: gate.atLeast,
    at_most: gate.atMost,
    bands: bands.length > 0 ? Object.fromEntries(bandEntries) : undefined,
    min_games: gate.minGames > 1 ? gate.minGames : undefined,
    ...{ variant, versus, change, confidence },
    blocking: gate.blocking ? undefined : false,
  };
}

/** By match id, the rows that a query gives for it. */
async function readByMatch(
  scope: Scope,
  names: readonly string[],
  from: string,
  order = '',
): Promise<Map<number, Rows>> {
  const columns = names.map((name, index) => `${sqlName(name)} AS c${index}`).join(', ');
  const found = await scope.store.all<object>(`SELECT match_id, ${columns} FROM ${from} ORDER BY match_id${order}`);
  const byMatch = new Map<number, Rows>();
  for (const [id, ...row] of found.map(Object.values)) byMatch.set(id, [...(byMatch.get(id) ?? []), row]);
  return byMatch;
}

/** The row that gates see of every match, which is enough to judge other gates on it later. */
async function readRows(
  scope: Scope,
  gates: readonly Gate[],
): Promise<Pick<BaselineFile, 'columns' | 'matches' | 'at_turn' | 'stages'>> {
  const { queries, batch } = scope;
  const { perMatch, perSeat } = queries.shape;
  const matchColumns = [...MATCH_COLUMNS, ...[...perMatch.metrics, ...perMatch.labels].map(({ column }) => column)];
  const labels = perSeat.labels.map(({ name }) => name);
  const numbered = [...SEAT_COLUMNS, ...queries.seatNumbers];
  const seatsAt = (atTurn?: number): Promise<Map<number, Rows>> =>
    readByMatch(scope, [...numbered, ...labels], `(${queries.seats({ atTurn })})`, ', seat');

  const stored = `(SELECT * REPLACE (left(digest, ${DIGEST_LENGTH}) AS digest) FROM ${tableOf(batch.id, 'matches')})`;
  const matches = [...(await readByMatch(scope, matchColumns, stored))];
  const seats = await seatsAt();
  const atTurns: Record<string, Rows[]> = {};
  for (const turn of new Set(gates.flatMap(({ atTurn }) => atTurn ?? []))) {
    const earlier = await seatsAt(turn);
    atTurns[turn] = matches.map(([id]) => earlier.get(id) ?? []);
  }
  const stageColumns = ['#end', '#name', '#result', ...numbered, ...labels];
  const stages = await readByMatch(scope, stageColumns, `(${seatsAtStages(queries)})`, ', "#stage", seat');
  return {
    columns: { match: matchColumns, seat: [...numbered, ...labels.map((name) => LABEL_PREFIX + name)] },
    matches: matches.map(([id, [match]]) => [match, ...(seats.get(id) ?? [])]),
    at_turn: Object.keys(atTurns).length > 0 ? atTurns : undefined,
    stages: stages.size > 0 ? matches.map(([id]) => stages.get(id) ?? []) : undefined,
  };
}

/** A complete batch as a baseline. It holds no date or path, so the same games give the same bytes. */
export async function snapshotOf(scope: Scope): Promise<BaselineFile> {
  const { experiment, game, knobs, digest } = scope.batch;
  const { study, metrics, seatMetrics, gates } = experiment;
  return {
    autoplay_baseline: BASELINE_FORMAT,
    experiment: experiment.name,
    game: {
      name: game.name,
      version: game.version,
      data_digest: game.dataDigest,
      cooperative: game.cooperative,
      seeds_stand_for: game.seedsStandFor,
      seeds_are_ids: game.seedsAreIds,
    },
    players_version: scope.batch.provenance.playersVersion,
    digest: digest ?? '',
    turn_limit: experiment.turnLimit,
    rotate_seats: experiment.rotateSeats,
    shuffle_seats: experiment.shuffleSeats,
    matchups:
      study?.kind === 'matchups' ? { option: study.option, values: study.values, sampled: study.isSampled } : undefined,
    strata: experiment.strata,
    knobs,
    variants: experiment.variants.map(({ name, players, set }) => ({
      name,
      players: players.map(({ ai, options }) => ({ ai, ...options })),
      set,
    })),
    metrics: Object.fromEntries(metrics.map(({ name, expression }) => [name, expression])),
    seat_metrics: Object.fromEntries(
      seatMetrics.map(({ name, reducer, expression }) => [name, { [reducer]: expression }]),
    ),
    gates: gates.map(spellGate),
    capped_games: experiment.cappedGames,
    ...(await readRows(scope, gates)),
  };
}
