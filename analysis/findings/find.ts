import type { Judging } from '../../batch/experiment/experiment.ts';
import { poolsOf } from '../../batch/experiment/strata.ts';
import { isPooled } from '../../batch/experiment/study.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import { SeedSample } from '../seed-sample.ts';
import { sum } from '../statistics/intervals.ts';
import { findAdvantages } from './advantage.ts';
import { findBlindSearch } from './blind-search.ts';
import { contestsOf } from './contests.ts';
import { findDuplicates } from './duplicates.ts';
import { type Finding, type Lead, notingSample } from './finding.ts';
import { findHeldDownLeaders } from './held-down.ts';
import { findIneligible } from './ineligible.ts';
import { findInertKnobs } from './inert-knobs.ts';
import { findLengthClusters, findStalls } from './lengths.ts';
import { amount, outOf } from './phrases.ts';
import { type PlayedGame, readLeads, readPlayedGames } from './played-games.ts';
import { findPlayerDependence } from './player-dependence.ts';
import { describeLead, findSnowballing, standingOf } from './snowballing.ts';
import { inferTeams, sharesWins } from './teams.ts';

/** How many games are read of each variant: its part of `batch`, within these bounds. */
const GAMES_READ = { batch: 100_000, least: 1_000, most: 10_000 };
/** Turns and events cost more, and are read for this share of as many. */
const SHARE_IN_DETAIL = 0.2;
/** Variants are read a few at a time, until they have this many seats. */
const SEATS_AT_ONCE = 40_000;

export interface Findings {
  findings: Finding[];
  leads: Lead[];
  /** Set when some games were not read: says how many were. */
  findings_sample?: string;
}

/** The games that were read of one variant, or of a pool. */
export interface VariantGames {
  variant: string;
  games: readonly PlayedGame[];
  /** Those of them whose turns and events were read. */
  inDetail: readonly PlayedGame[];
  /** How many it has in all. */
  total: number;
}

/** What one variant's games show on their own. `share` is its part of the risk of a false finding. */
export function findInGames(
  { variant, games, inDetail, total }: VariantGames,
  standing: string | undefined,
  share: number,
  hasSeatOrder = true,
): Findings {
  const contests = contestsOf(games);
  const unknown = games.filter(({ isUnknown }) => isUnknown);
  const lead = standing === undefined ? undefined : describeLead(contests, unknown, variant, standing);
  const fromOutcomes = findAdvantages(contests, unknown, share, hasSeatOrder);
  const fromLengths = [...findStalls(games), ...findLengthClusters(games, share)];
  const noted = (findings: Finding[], read: readonly PlayedGame[]): Finding[] =>
    findings.map((finding) => notingSample({ ...finding, variant }, read.length, total));
  return {
    findings: [
      ...noted(fromOutcomes, games),
      ...noted(lead ? findSnowballing(contests, unknown, lead, share) : [], inDetail),
      ...noted(fromLengths, games),
    ],
    leads: lead ? [inDetail.length < total ? { ...lead, sampled_from: total } : lead] : [],
  };
}

async function readVariants(
  scope: Scope,
  judging: Judging,
  sample: SeedSample,
  variants: readonly string[],
  most: number,
): Promise<VariantGames[]> {
  const windowsOf = (each: number): Window[] => sample.windowsOf(variants.flatMap((one) => sample.idsOf(one, each)));
  const byId = await readPlayedGames(scope, windowsOf(most));
  const withTies = new Set<PlayedGame>();
  const read = variants.map((variant): VariantGames => {
    const [games, inDetail] = [most, most * SHARE_IN_DETAIL].map((each) =>
      sample
        .idsOf(variant, each)
        .sort((a, b) => a - b)
        .map((id) => byId.get(id) as PlayedGame),
    );
    const teamsOf = inferTeams(games);
    for (const game of games) game.teams = teamsOf(game);
    if (sharesWins(games)) for (const game of inDetail) withTies.add(game);
    return { variant, games, inDetail, total: sample.gamesOf(variant) };
  });
  if (scope.batch.game.cooperative) return read;
  const windows = windowsOf(most * SHARE_IN_DETAIL);
  const standing = standingOf(scope, judging);
  if (standing !== undefined) {
    await scope.forEachOf(windows, (window) => readLeads(scope, byId, window, standing, (game) => withTies.has(game)));
  }
  return read;
}

async function findInVariants(scope: Scope, judging: Judging, sample: SeedSample, most: number): Promise<Findings> {
  const { variants } = sample;
  const largest = Math.min(most, Math.max(...variants.map((variant) => sample.gamesOf(variant))));
  const atOnce = Math.ceil(SEATS_AT_ONCE / scope.queries.shape.seats / Math.max(1, largest));
  const [findings, leads]: [Finding[], Lead[]] = [[], []];
  for (let first = 0; first < variants.length; first += atOnce) {
    for (const own of await readVariants(scope, judging, sample, variants.slice(first, first + atOnce), most)) {
      const { variant, games, total } = own;
      const found = findInGames(own, standingOf(scope, judging), 1 / variants.length, !scope.batch.game.unorderedSeats);
      const duplicates = await findDuplicates(scope, games);
      findings.push(
        ...found.findings,
        ...duplicates.map((one) => notingSample({ ...one, variant }, games.length, total)),
      );
      leads.push(...found.leads);
    }
  }
  return { findings, leads };
}

function describeSample(sample: SeedSample, most: number): string | undefined {
  const total = sum(sample.variants.map((variant) => sample.gamesOf(variant)));
  const [read, inDetail] = [most, most * SHARE_IN_DETAIL].map((each) => sample.ids(each).length);
  if (inDetail === total) return undefined;
  const seeds = `a random sample of ${sample.variants.length > 1 ? "each variant's" : 'the'} seeds`;
  return read < total
    ? `Findings read ${seeds}: ${outOf(read, total)}, and the turns and events of ${amount(inDetail)}.`
    : `Findings read every outcome, and the turns and events of ${seeds}: ${outOf(inDetail, total)}.`;
}

/** Looks through a judged batch for what explains its gates, and for what they would miss. */
export async function findInBatch(scope: Scope, judging: Judging, gates: readonly GateResult[]): Promise<Findings> {
  const { experiment } = scope.batch;
  const standing = standingOf(scope, judging);
  const isPool = isPooled(experiment);
  const part = Math.ceil(GAMES_READ.batch / poolsOf(experiment).length);
  const most = Math.min(GAMES_READ.most, Math.max(GAMES_READ.least, part));
  const sample = await SeedSample.draw(scope, most);
  const own = await findInVariants(scope, judging, sample, most);
  const fromReferences: Finding[] = [];
  for (const part of scope.byStratum()) {
    if (!isPool)
      fromReferences.push(...(await findHeldDownLeaders(part, judging, standing, sample, most * SHARE_IN_DETAIL)));
    fromReferences.push(...(await findInertKnobs(part)));
  }
  const note = describeSample(sample, most);
  return {
    findings: [
      ...(await findBlindSearch(scope)),
      ...(await findIneligible(scope, judging.gates, gates, sample, most * SHARE_IN_DETAIL)),
      ...(await findPlayerDependence(scope, judging, gates)),
      ...fromReferences,
      ...own.findings,
    ],
    leads: own.leads,
    ...(note && { findings_sample: note }),
  };
}
