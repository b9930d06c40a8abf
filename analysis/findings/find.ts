import type { Judging } from '../../batch/experiment/experiment.ts';
import { POOL } from '../../batch/experiment/study.ts';
import { foldCase } from '../../batch/match/names.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { playedByAll } from '../studies/pool.ts';
import { counted } from '../wording.ts';
import { findAdvantages } from './advantage.ts';
import { findUnpickedContent, findWinningContent } from './content.ts';
import { findDuplicates } from './duplicates.ts';
import { groupBy } from './evidence.ts';
import type { Finding, Lead } from './finding.ts';
import { findHeldDownLeaders } from './held-down.ts';
import { findIneligible } from './ineligible.ts';
import { findInertKnobs } from './inert-knobs.ts';
import { findLengthClusters, findStalls } from './lengths.ts';
import { type PlayedGame, readPlayedGames } from './played-games.ts';
import { describeLead, findSnowballing } from './snowballing.ts';

const DEFAULT_STANDING = 'score';

export interface Findings {
  findings: Finding[];
  leads: Lead[];
}

/** The recorded metric that says who leads. A game need not record the default one. */
export function standingOf({ queries, batch }: Scope, { standing }: Pick<Judging, 'standing'>): string | undefined {
  const metrics = queries.shape.perSeat.metrics.map(({ name }) => name);
  const found = metrics.find((name) => foldCase(name) === foldCase(standing?.name ?? DEFAULT_STANDING));
  if (found || !standing) return found;
  throw new InputError(
    `${standing.place}: standing is ${standing.name}, which ${batch.game.name} does not record. ${suggestName(standing.name, metrics)}`,
  );
}

/** What one variant's games show on their own. `share` is its part of the risk of a false finding. */
export function findInGames(
  games: readonly PlayedGame[],
  variant: string,
  standing: string | undefined,
  share: number,
): Findings {
  const lead = standing === undefined ? undefined : describeLead(games, variant, standing);
  const findings = [
    ...findAdvantages(games, share),
    ...(lead ? findSnowballing(games, lead, share) : []),
    ...findStalls(games),
    ...findLengthClusters(games, share),
    ...findDuplicates(games),
    ...findWinningContent(games, share),
  ];
  return { findings: findings.map((finding) => ({ ...finding, variant })), leads: lead ? [lead] : [] };
}

/** Looks through a judged batch for what explains its gates, and for what they would miss. */
export async function findInBatch(
  scope: Scope,
  judging: Judging,
  gates: readonly GateResult[],
  played: number,
): Promise<Findings> {
  const standing = standingOf(scope, judging);
  const games = await readPlayedGames(scope, standing);
  const { experiment } = scope.batch;
  const isPooled = experiment.study?.kind === 'matchups';
  const balanced = isPooled ? games.filter(playedByAll(experiment, [...experiment.variants.keys()])) : games;
  const groups = groupBy(balanced, ({ variant }) => (isPooled ? POOL : variant));
  const own = [...groups].map(([variant, some]) => findInGames(some, variant, standing, 1 / groups.size));
  const sampled = (finding: Finding): Finding =>
    games.length < played
      ? { ...finding, message: `${finding.message} (From the first of the batch's ${counted(played, 'game')}.)` }
      : finding;
  return {
    findings: [
      ...(await findIneligible(scope, judging.gates, gates)),
      ...(isPooled ? [] : await findHeldDownLeaders(scope, judging, standing)),
      ...findInertKnobs(scope.batch, games).map(sampled),
      ...own.flatMap(({ findings }) => findings).map(sampled),
      ...(await findUnpickedContent(scope, played)),
    ],
    leads: own.flatMap(({ leads }) => leads),
  };
}
