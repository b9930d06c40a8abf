import type { Experiment, Player } from '../../batch/experiment/experiment.ts';
import type { MatchupStudy } from '../../batch/experiment/study.ts';
import { looksOf } from '../../batch/experiment/until-decided.ts';
import { seating } from '../../batch/plan.ts';
import { groupBy } from '../findings/evidence.ts';
import { SHOWN_CONFIDENCE } from '../gates/judge.ts';
import type { Scope } from '../scope/scope.ts';
import { estimate, type Observation } from '../statistics/estimate.ts';
import { playedByAll } from './pool.ts';
import type { WinMatrix, WinRate } from './results.ts';

const MEAN = { kind: 'mean' } as const;

/** One seat's points in one match. */
interface Showing extends Observation {
  /** The position of its variant. */
  table: number;
  name: string;
  capped: boolean;
}

function nameOf({ ai, options }: Player, { option }: MatchupStudy): string {
  return option === 'player' ? ai : String(options[option]);
}

async function readShowings({ store, queries, batch }: Scope, study: MatchupStudy): Promise<Showing[]> {
  const { variants } = batch.experiment;
  const tables = new Map(variants.map(({ name }, index) => [name, index]));
  const rows = await store.all<
    { variant: string; capped: boolean } & Record<'seed' | 'rotation' | 'seat' | 'points', number>
  >(`
    SELECT variant, seed, rotation, seat, points, capped
    FROM (${queries.seatsInMatches({ mentions: new Set(['points']) })}) ORDER BY match_id, seat`);
  return rows.map(({ variant, seed, rotation, seat, points, capped }) => {
    const table = tables.get(variant) as number;
    const name = nameOf(seating(variants[table], rotation)[seat], study);
    return { table, name, seed, capped, value: points, denominator: 1 };
  });
}

function balanced(showings: readonly Showing[], experiment: Experiment): Showing[] {
  return showings.filter(playedByAll(experiment, [...new Set(showings.map(({ table }) => table))]));
}

/** @param rivals How many rates, or looks at them, share the risk of a false lean. */
function rateOf(name: string, showings: readonly Showing[], even: number, rivals: number): WinRate {
  const { value, interval, seeds } = estimate(MEAN, showings, SHOWN_CONFIDENCE);
  const [low, high] = estimate(MEAN, showings, 1 - (1 - SHOWN_CONFIDENCE) / rivals).interval;
  const lean = (low ?? even) > even ? 'strong' : (high ?? even) < even ? 'weak' : undefined;
  const capped = showings.filter((showing) => showing.capped).length;
  return { name, value, interval, lean, games: showings.length, capped, samples: seeds };
}

/** How each value fares against each other one. With more than two seats, that is at the tables which seat both. */
export async function winMatrix(scope: Scope, study: MatchupStudy): Promise<WinMatrix> {
  const { experiment } = scope.batch;
  const { option, values } = study;
  const showings = await readShowings(scope, study);
  const even = estimate(MEAN, balanced(showings, experiment), SHOWN_CONFIDENCE).value ?? 0.5;
  const seated = experiment.variants.map(({ players }) => new Set(players.map((player) => nameOf(player, study))));
  const byName = groupBy(showings, ({ name }) => name);
  // With two seats, a cell and its mirror image are one finding.
  const cellCount = (values.length * (values.length - 1)) / (seated[0].size === 2 ? 2 : 1);
  const rivals = (cellCount + values.length) * looksOf(experiment).length;
  const rate = (name: string, counts: (showing: Showing) => boolean): WinRate =>
    rateOf(name, balanced((byName.get(name) ?? []).filter(counts), experiment), even, rivals);

  const cells = values.flatMap((name) =>
    values
      .filter((opponent) => opponent !== name)
      .map((opponent) => ({ ...rate(name, ({ table }) => seated[table].has(opponent)), opponent })),
  );
  return { option, values, cells, overall: values.map((name) => rate(name, () => true)), even };
}
