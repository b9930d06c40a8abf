import jStat from 'jstat';
import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { Scope } from '../scope/scope.ts';
import { median, sum } from '../statistics/intervals.ts';
import { counted } from '../wording.ts';
import { type Contest, chancesGiven, PLAYER } from './contests.ts';
import { allowingForUnknown, bernoulliTrial, type ScoreTest, scoreTest, type Trial } from './evidence.ts';
import { exampleSeeds, type Finding, type Lead, RISK } from './finding.ts';
import { amount, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const DEFAULT_STANDING = 'score';
const AS_GOOD_AS_WON = 0.9;
const MOST_CHECKPOINTS = 40;
/** No fitted chance is taken as surer than this. */
const SUREST = 0.99;
const LEADS_AVERAGED = 50;
/** The race is only a model, so leaders must lose far less often than in it. */
const MOST_OF_FAIR_LOSSES = 0.5;

const leaderAt = ({ leads }: PlayedGame, turn: number): number | undefined =>
  leads?.findLast((lead) => lead.turn <= turn)?.team;
const isLedAt = (game: PlayedGame, turn: number): boolean => game.turns >= turn && leaderAt(game, turn) !== undefined;
/** Undefined while no team has led. */
const leaderWins = ({ game, won }: Contest, turn: number): number | undefined => won[leaderAt(game, turn) ?? -1];

export function describeLead(
  allContests: readonly Contest[],
  unknown: readonly PlayedGame[],
  variant: string,
  metric: string,
): Lead | undefined {
  const contests = allContests.filter(({ game }) => game.leads?.length);
  if (contests.length === 0) return undefined;
  const length = median(contests.map(({ game }) => game.turns));
  const step = Math.ceil(length / MOST_CHECKPOINTS) || 1;
  const curve: Lead['curve'] = [];
  for (let turn = step; turn <= length; turn += step) {
    const running = contests.filter(({ game }) => isLedAt(game, turn));
    // While most games are still level, the few that are not say little.
    if (running.length < contests.length / 2) continue;
    const held = running.filter((contest) => leaderWins(contest, turn));
    curve.push({ turn, leader_wins: held.length / running.length, games: running.length });
  }
  const comebacks = contests.filter((contest) => leaderWins(contest, contest.game.turns / 2) === 0);
  return {
    variant,
    metric,
    games: contests.length,
    unknown_games: unknown.filter(({ leads }) => leads?.length).length,
    decided_by_turn: curve[curve.findLastIndex(({ leader_wins }) => leader_wins < AS_GOOD_AS_WON) + 1]?.turn ?? null,
    median_length: length,
    lead_changes: sum(contests.map(({ game: { leads = [] } }) => leads.length - 1)) / contests.length,
    comebacks: comebacks.length / contests.length,
    curve,
  };
}

/**
 * How often the leader at a fraction of a race wins it, when a lead earns nothing more and it was that likely to win
 * from the start. The race is Brownian motion with drift, which for equal players gives the arcsine law.
 */
function fairHold(fraction: number, chance: number): number {
  const drift = jStat.normal.inv(Math.min(SUREST, Math.max(1 - SUREST, chance)), 0, 1);
  const [mean, deviation] = [drift * fraction, Math.sqrt(fraction)];
  const behind = jStat.normal.cdf(0, mean, deviation);
  const holds = Array.from({ length: LEADS_AVERAGED }, (_, step) => {
    const lead = jStat.normal.inv(behind + ((1 - behind) * (step + 0.5)) / LEADS_AVERAGED, mean, deviation);
    return jStat.normal.cdf(lead + drift - mean, 0, Math.sqrt(1 - fraction));
  });
  return sum(holds) / LEADS_AVERAGED;
}

/** Whether each game's leader at a turn won, against its chance of that by skill and luck alone. */
function holdTrials(contests: readonly Contest[], turn: number, length: number): Trial[] {
  const chancesOf = chancesGiven(contests, [PLAYER]);
  const holdByPercent: number[] = [];
  return contests
    .filter(({ game }) => isLedAt(game, turn))
    .map((contest) => {
      const { game, won, even } = contest;
      const leader = leaderAt(game, turn) as number;
      // As if it had one rival, which errs on the safe side.
      const chance = Math.round(100 * (0.5 + chancesOf(contest)[leader] - even));
      holdByPercent[chance] ??= fairHold(turn / length, chance / 100);
      // Where several teams win, the leader must fall behind each of them to lose.
      return bernoulliTrial(game.seed, won[leader] === 1, 1 - (1 - holdByPercent[chance]) ** sum(won));
    });
}

/** A lead that decides the game in its first half, more firmly than the players' skill and luck would. */
export function findSnowballing(
  contests: readonly Contest[],
  unknown: readonly PlayedGame[],
  lead: Lead,
  share: number,
): Finding[] {
  const { decided_by_turn: turn, median_length: length } = lead;
  if (turn === null || turn > length / 2) return [];
  const trials = holdTrials(contests, turn, length);
  const stands = ({ wins, of, expected, pValue }: ScoreTest): boolean =>
    wins >= AS_GOOD_AS_WON * of &&
    of - wins <= MOST_OF_FAIR_LOSSES * (of - expected) &&
    pValue / 2 <= RISK.snowballing * share;
  const test = scoreTest(trials);
  if (!stands(test)) return [];
  const comebacks = Math.round(lead.comebacks * lead.games);
  const leader = contests[0].game.teams.some((team) => team.length > 1) ? 'team that leads' : 'leader';
  const message = [
    `The game snowballs: the ${leader} in ${lead.metric} at turn ${amount(turn)}, ${percent(turn / length)} of the way in,`,
    `wins ${outOf(test.wins, test.of)}. The lead changes ${amount(lead.lead_changes)} times a game,`,
    `and ${counted(comebacks, 'winner comes', 'winners come')} back from behind at the midpoint.`,
  ].join(' ');
  const finding: Finding = { kind: 'snowballing', message, seeds: exampleSeeds(trials.filter(({ wins }) => wins)) };
  const led = unknown.filter((game) => isLedAt(game, turn));
  return [allowingForUnknown(finding, trials, led, stands)];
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
