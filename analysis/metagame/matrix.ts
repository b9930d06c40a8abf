// The win matrix and its metagame: of a `matchups` study, or of a label that the games' seats differ in.
import type { Judging } from '../../batch/experiment/experiment.ts';
import { LIMITS } from '../../batch/experiment/limits.ts';
import { variantsByPool } from '../../batch/experiment/strata.ts';
import { analysesOf } from '../../batch/experiment/until-decided.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { SEARCH_OPTIONS } from '../findings/contests.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { type Analysis, byVariant } from '../judge-batch.ts';
import type { BatchResult, StratumResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { clearSign, rounded, sharedAmong } from '../statistics/effects.ts';
import type { Interval } from '../statistics/intervals.ts';
import { nominalConfidence } from '../statistics/sequential.ts';
import { subjectOfGate } from './gate.ts';
import { inElo, type LadderStep, readLadder, rungsOf } from './ladder.ts';
import { metagameNotes } from './notes.ts';
import { MOST_WITH_CELLS, type WinRate, WinRates } from './rates.ts';
import { isPlanned, readMetagame, type Subject } from './read.ts';

export type { WinRate };

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    matrix?: WinMatrix;
  }
}

export interface WinMatrix {
  /** The player option that was varied, or the label, such as `faction`. */
  option: string;
  values: string[];
  /** How the values came to meet. `recorded` is as the game dealt them, or as the logs say. */
  schedule: 'round_robin' | 'sampled' | 'recorded';
  /** Each value against each other one, both ways round. Empty for a large field. */
  cells: (WinRate & { opponent: string })[];
  /** Each value against all the others. */
  overall: WinRate[];
  /** The first seat's rate, for each value that met itself. */
  mirrors?: WinRate[];
  /** The rate at which all values would be equal: 0.5 with two seats. */
  even: number;
  /** Whether a capped game is a draw, or has an unknown winner. */
  capped_games: 'draw' | 'unknown';
  /** Bradley–Terry ratings, whose mean is 0. */
  ratings: { name: string; elo: number; interval: Interval }[];
  /** The most even mix that the games cannot tell from a Nash equilibrium. */
  equilibrium: { name: string; share: number }[];
  /** The most that any value could truly score against that mix, at 95%. */
  best_response: number;
  /** In each, every value beats the next, and the last beats the first. */
  cycles: string[][];
  dominated: string[];
  /** Set when the option is a search's budget: what each step up gains. */
  ladder?: LadderStep[];
  /** What a reader must know to trust it, in sentences. */
  notes: string[];
}

/** A label gets a matrix unasked only with this many values, and this many seats for each of them. */
const LEAST_UNASKED = { values: 3, seatsEach: 20 };

async function winMatrix(
  scope: Scope,
  subject: Subject,
  variants: readonly string[],
  { cappedGames }: Judging,
): Promise<Partial<BatchResult> | undefined> {
  const { experiment } = scope.batch;
  const [option, planned] = [subject.label, isPlanned(scope, subject.label)];
  const all = experiment.variants.map(({ name }) => name);
  const rates = new WinRates(
    experiment,
    variants.map((name) => all.indexOf(name)),
  );
  const metagame = await readMetagame(scope, subject, variants, (match, names) => rates.add(match, names));
  const { names, ratings, encounters } = metagame;
  if (encounters.games === 0 && !planned) return undefined;

  const paired = names.length <= MOST_WITH_CELLS ? names : [];
  // With two seats, a cell and its mirror image are one finding.
  const tests = names.length + (paired.length * (paired.length - 1)) / (encounters.seats > 2 ? 1 : 2);
  const leansAt = (seeds: number): number =>
    nominalConfidence(sharedAmong(SHOWN_CONFIDENCE, tests), analysesOf(experiment), seeds);
  // A recorded rate may owe its lean to a seat or a player, so the figures that allow for those must agree.
  const agreeing = (rate: WinRate, isStrong: boolean, isWeak: boolean): WinRate =>
    planned || (rate.lean === 'strong' ? isStrong : isWeak) ? rate : { ...rate, lean: undefined };
  const victims = metagame.victims();
  const cells = paired.flatMap((name, row) =>
    paired.flatMap((opponent, column) => {
      if (row === column) return [];
      const rate = rates.rate(name, opponent, leansAt);
      return { ...agreeing(rate, victims[row].includes(column), victims[column].includes(row)), opponent };
    }),
  );
  const overall = names.map((name, at) => {
    const sign = clearSign(ratings.estimate(at), SHOWN_CONFIDENCE);
    return agreeing(rates.rate(name, undefined, leansAt), sign > 0, sign < 0);
  });
  const mirrors = (planned ? paired : [])
    .map((name) => rates.rate(name, name, leansAt))
    .filter(({ games }) => games > 0);

  const mix = metagame.mix();
  const rungs = rungsOf(option, names);
  const ladder = rungs && readLadder(metagame, option, rungs);
  const named = (values: readonly number[]): string[] => values.map((value) => names[value]);
  const isSampled = experiment.study?.kind === 'matchups' && experiment.study.isSampled;
  const matrix: WinMatrix = {
    ...{ option, values: [...names], cells, overall, even: rates.even.value ?? 0.5 },
    schedule: !planned ? 'recorded' : isSampled ? 'sampled' : 'round_robin',
    mirrors: mirrors.length > 0 ? mirrors : undefined,
    capped_games: cappedGames ?? 'unknown',
    ratings: names.map((name, at) => ({ name, ...inElo(ratings.estimate(at)) })),
    equilibrium: names.map((name, at) => ({ name, share: rounded(mix.shares[at]) })),
    best_response: rounded(0.5 + metagame.exploitability(mix.shares, SHOWN_CONFIDENCE).edge),
    cycles: metagame.cycles().map(named),
    dominated: named(metagame.dominated(mix)),
    ladder: ladder?.steps,
    notes: metagameNotes(metagame, option),
  };
  return { matrix, findings: ladder?.findings };
}

/** The first label that has enough values and games to rate: one that a gate groups by, or the game's own, or `player`. */
async function likeliestLabel({ store, batch, queries }: Scope, { gates }: Judging): Promise<string | undefined> {
  const grouped = gates.flatMap(({ by }) => by);
  const labels = [...queries.shape.perSeat.labels, { name: 'player', column: 'player' }]
    .filter(({ name }) => !SEARCH_OPTIONS.includes(name))
    .sort((a, b) => Number(grouped.includes(b.name)) - Number(grouped.includes(a.name)));
  // A label that the winners nearly all have or lack, as a final rank, is an outcome and not a strategy.
  for (const { name, column } of labels) {
    const [{ count, seats, mixed, meets }] = await store.all<Record<'count' | 'seats' | 'mixed' | 'meets', number>>(`
      SELECT count(*) AS count, (max(last) > min(first))::INTEGER AS meets,
        coalesce(sum(seats), 0)::DOUBLE AS seats, coalesce(sum(seats) FILTER (wins > 0 AND wins < seats), 0)::DOUBLE AS mixed
      FROM (SELECT count(*) AS seats, count_if(won) AS wins, min(seat) AS first, max(seat) AS last
        FROM ${tableOf(batch.id, 'seats')}
        WHERE ${sqlName(column)} IS NOT NULL GROUP BY ${sqlName(column)})`);
    const fits =
      count >= LEAST_UNASKED.values && count <= LIMITS.matchupValues && seats >= LEAST_UNASKED.seatsEach * count;
    if (fits && meets && 2 * mixed >= seats) return name;
  }
  return undefined;
}

/** What the file asks to rate: a label of its own choice, its study's option, or that of its first `meta_share`. */
function askedSubject({ batch: { experiment } }: Scope, { matrix, gates }: Judging): Subject | undefined {
  const { study } = experiment;
  const gate = gates.find(({ metaShare }) => metaShare !== undefined);
  if (matrix) return { ...matrix, label: matrix.name };
  if (study?.kind === 'matchups') return { name: 'points', place: 'matchups', label: study.option };
  // A study that explores has too many variants for a matrix each, unless it is asked for.
  return gate && !study ? subjectOfGate(gate) : undefined;
}

export const analyseMatrix: Analysis = async ({ scope, judging }) => {
  const { experiment, game } = scope.batch;
  const pools = [...variantsByPool(experiment)];
  let subject = askedSubject(scope, judging);
  if (!subject && !experiment.study && pools.length === 1 && !game.cooperative && scope.queries.shape.seats > 1) {
    const label = await likeliestLabel(scope, judging);
    subject = label === undefined ? undefined : { name: label, place: 'matrix', label };
  }
  if (!subject) return undefined;
  if (pools.length === 1 && !experiment.strata) return winMatrix(scope, subject, pools[0][1], judging);
  const parts: StratumResult[] = [];
  for (const [variant, own] of pools) parts.push({ variant, ...(await winMatrix(scope, subject, own, judging)) });
  return byVariant(parts);
};
