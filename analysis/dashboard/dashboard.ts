import type { Judging } from '../../batch/experiment/experiment.ts';
import { describeSeeds } from '../../batch/replay/stored-match.ts';
import type { MatchKey } from '../../batch/run/plan.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import type { BatchResult } from '../results.ts';
import { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import { readCauses, withLinkedSeeds } from './causes.ts';
import { ChartedGames } from './charted-games.ts';
import type { About, Dashboard, VariantView } from './data.ts';
import { distributionsOf, readDistributionSamples } from './distributions.ts';
import { readHeatMaps } from './heat-maps.ts';
import { readHistory } from './history.ts';
import { readDetails } from './match-details.ts';
import { readErroredLines, readMatchTable } from './match-table.ts';
import { metricsByInterest } from './metric-order.ts';
import { notableMatches } from './notable-matches.ts';
import { Omissions } from './omissions.ts';
import { lengthsOf, readOutcomes, readWinSamples, reasonsOf, winsOf } from './outcomes.ts';
import { readStageCurves } from './stage-curves.ts';
import { readTimelines } from './timelines.ts';

const MOST_METRICS = 40;
const MOST_ERRORS = 500;

type Charts = Pick<Dashboard, 'result' | 'links' | 'variants' | 'stages' | 'matches' | 'details' | 'history'>;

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

async function readVariants(
  charted: ChartedGames,
  { gates }: BatchResult,
  judging: Judging,
  metrics: string[],
  omissions: Omissions,
) {
  const sampled = charted.scope.within(
    charted.windowsFor(['outcomes', 'distributions'], 'Wins and distributions', charted.most, omissions),
  );
  const wins = await readWinSamples(sampled, omissions);
  const distributions = await readDistributionSamples(sampled, judging, gates, omissions);
  const heatMaps = await readHeatMaps(charted, omissions);
  const views: VariantView[] = [];
  for (const outcomes of await readOutcomes(charted)) {
    const { variant: name, games } = outcomes;
    views.push({
      name,
      games,
      ...lengthsOf(outcomes),
      reasons: reasonsOf(outcomes),
      wins: winsOf(wins, name, gates),
      distributions: distributionsOf(distributions, name),
      timelines: await readTimelines(charted, name, metrics, omissions),
      heatMaps: heatMaps.get(name) ?? [],
    });
  }
  return views;
}

/** The table of matches, with details of those that the page links to and of the most notable others. */
async function readMatches(scope: Scope, result: BatchResult, metrics: string[], omissions: Omissions) {
  const causes = await readCauses(scope, result);
  const matches = await readMatchTable(scope, causes, omissions);
  const byId = new Map(matches.lines.map((line) => [line.id, line]));
  const linked = new Set(causes.links.flatMap(({ match }) => byId.get(match) ?? []));
  const seeds = new Set([...linked].map(({ seed, variant }) => `${seed} ${variant}`));
  const others = new Set([
    ...matches.lines.filter(({ seed, variant }) => seeds.has(`${seed} ${variant}`)),
    ...notableMatches(matches.lines, causes.links, result.gates).map(({ line }) => line),
    ...matches.lines,
  ]);
  const details = await readDetails(
    scope,
    [...linked],
    [...others].filter((line) => !linked.has(line)),
    metrics,
  );
  const kept = Object.keys(details).length;
  if (kept < matches.lines.length) {
    omissions.note(
      ['matches'],
      `Charts and events are kept for ${counted(kept, 'match', 'matches')}: those that this page names, and then the most notable.`,
    );
  }
  const links = causes.links.filter(({ match }) => match in details);
  const shown = withLinkedSeeds(result, links);
  const isCut = (kind: 'gates' | 'findings'): boolean =>
    shown[kind].some(({ seeds }, at) => seeds !== result[kind][at].seeds);
  const cut = (['gates', 'findings'] as const).filter(isCut);
  if (cut.length > 0) {
    omissions.note(
      cut,
      'Some lists of seeds are cut short, to those whose charts fit on this page. --json has them all.',
    );
  }
  return { result: shown, links, matches, details };
}

async function readCharts(scope: Scope, result: BatchResult, judging: Judging, omissions: Omissions): Promise<Charts> {
  const names = await metricsByInterest(scope, judging);
  const metrics = omissions.limit(['turns', 'matches'], names, MOST_METRICS, 'metrics, those that gates use first');
  const charted = await ChartedGames.open(scope, result.gates, omissions);
  return {
    variants: await readVariants(charted, result, judging, metrics, omissions),
    stages: await readStageCurves(charted, judging, result.gates, names, omissions),
    ...(await readMatches(scope, result, metrics, omissions)),
    history: await readHistory(scope, judging, result.gates, omissions),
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
  const omissions = new Omissions();
  const charts: Charts =
    result.games.played > 0
      ? await readCharts(await Scope.open(store, batch, judging), result, judging, omissions)
      : { result, links: [], variants: [], matches: { columns: [], lines: [], behind: [] }, details: {}, history: [] };
  if (result.games.errored > MOST_ERRORS)
    omissions.note(['matches'], `The table lists the first ${MOST_ERRORS} errored matches.`);
  const lines = [...charts.matches.lines, ...(await readErroredLines(store, batch, 'true', MOST_ERRORS))]
    .sort((a, b) => a.id - b.id)
    .map((line) => ({ ...line, command: commandFor?.(line) }));
  return {
    ...charts,
    about: aboutBatch(batch),
    matches: { ...charts.matches, lines },
    omissions: omissions.all,
  };
}
