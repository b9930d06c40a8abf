import type { Judging } from '../../batch/experiment/experiment.ts';
import type { MatchKey } from '../../batch/plan.ts';
import { describeSeeds } from '../../batch/replay/stored-match.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { BatchResult } from '../results.ts';
import { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import type { About, Dashboard, VariantView } from './data.ts';
import { distributionsOf, readDistributionSamples } from './distributions.ts';
import { readHeatMaps } from './heat-maps.ts';
import { readHistory } from './history.ts';
import { readErroredLines } from './match-lines.ts';
import { namedSeeds, readMatchTable } from './match-table.ts';
import { chartedVariants, MOST_MEASURED } from './measures.ts';
import { metricsByInterest } from './metric-order.ts';
import { readLengths, readReasons, readWinSamples, winsOf } from './outcomes.ts';
import { readPicks } from './picks.ts';
import { Sampling } from './sampling.ts';
import { readStageCurves } from './stage-curves.ts';
import { readStories } from './stories.ts';
import { tellingMatches } from './telling.ts';
import { readTimelines } from './timelines.ts';

const MOST_VARIANTS = 16;
const MOST_METRICS = 40;
const MOST_ERRORS = 500;

type Details = Pick<Dashboard, 'variants' | 'stages' | 'matches' | 'stories' | 'history'>;

function aboutBatch(batch: Batch): About {
  const { name, variants, turnLimit, rotateSeats, set, gates } = batch.experiment;
  return {
    ...batch.provenance,
    experiment: name,
    createdAt: batch.createdAt,
    dataDigest: batch.game.dataDigest,
    seeds: describeSeeds(batch),
    turnLimit,
    rotateSeats,
    variants: variants.length,
    players: variants[0].players.map(({ ai }) => ai),
    set,
    groupings: gates.map(({ name: gate, by }) => [gate, by.join('/')]),
  };
}

async function readVariants(scope: Scope, judging: Judging, metrics: string[], sampling: Sampling) {
  const variants = sampling.first(chartedVariants(scope.batch), MOST_VARIANTS, 'variants in charts');
  const wins = await readWinSamples(scope);
  const distributions = await readDistributionSamples(scope, judging, sampling);
  const views: VariantView[] = [];
  for (const name of variants) {
    const lengths = await readLengths(scope, name);
    if (lengths.games === 0) continue;
    views.push({
      name,
      ...lengths,
      reasons: await readReasons(scope, name),
      wins: winsOf(wins, name),
      distributions: distributionsOf(distributions, name),
      timelines: await readTimelines(scope, name, { metrics, variants: variants.length, sampling }),
      picks: await readPicks(scope, name, sampling),
      heatMaps: await readHeatMaps(scope, name, sampling),
    });
  }
  return views;
}

async function readDetails(scope: Scope, result: BatchResult, judging: Judging, sampling: Sampling): Promise<Details> {
  const metrics = sampling.first(await metricsByInterest(scope, judging), MOST_METRICS, 'metrics');
  const matches = await readMatchTable(scope, result, sampling);
  if (result.games.played > MOST_MEASURED) {
    sampling.note(`Wins, stage results and distributions rest on the first ${counted(MOST_MEASURED, 'game')}.`);
  }
  const named = new Set(namedSeeds(result));
  const byInterest = new Set([
    ...tellingMatches(matches.lines, result).map(({ line }) => line),
    ...matches.lines.filter(({ seed }) => named.has(seed)),
    ...matches.lines,
  ]);
  return {
    variants: await readVariants(scope, judging, metrics, sampling),
    stages: await readStageCurves(scope, judging, result.gates, sampling),
    matches,
    stories: await readStories(scope, [...byInterest], metrics, sampling),
    history: await readHistory(scope, judging, result.gates, sampling),
  };
}

/**
 * Gathers all that the dashboard shows of a judged batch.
 * @param commandFor The command that plays a match again. Left out for a batch that cannot be played.
 */
export async function readDashboard(
  store: Store,
  batch: Batch,
  result: BatchResult,
  commandFor?: (match: MatchKey) => string,
): Promise<Dashboard> {
  const judging = batch.experiment;
  const sampling = new Sampling();
  const details: Details =
    result.games.played > 0
      ? await readDetails(await Scope.open(store, batch, judging), result, judging, sampling)
      : { variants: [], matches: { columns: [], lines: [] }, stories: {}, history: [] };
  if (result.games.errored > MOST_ERRORS) sampling.note(`The table lists the first ${MOST_ERRORS} errored matches.`);
  const lines = [...details.matches.lines, ...(await readErroredLines(store, batch, 'true', MOST_ERRORS))]
    .sort((a, b) => a.id - b.id)
    .map((line) => ({ ...line, command: commandFor?.(line) }));
  return {
    ...details,
    result,
    about: aboutBatch(batch),
    matches: { ...details.matches, lines },
    sampling: sampling.notes,
  };
}
