import { median, sum } from '../statistics/intervals.ts';
import { counted } from '../wording.ts';
import { binomialTail } from './evidence.ts';
import { exampleSeeds, type Finding, type Lead, RISK } from './finding.ts';
import { amount, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const AS_GOOD_AS_WON = 0.9;
const MOST_CHECKPOINTS = 40;

const leaderAt = ({ leads }: PlayedGame, turn: number): number | undefined =>
  leads?.findLast((lead) => lead.turn <= turn)?.seat;
const runningAt = (games: readonly PlayedGame[], turn: number): PlayedGame[] =>
  games.filter((game) => game.turns >= turn && leaderAt(game, turn) !== undefined);
const followed = (games: readonly PlayedGame[]): PlayedGame[] =>
  games.filter(({ winner, leads }) => winner >= 0 && leads?.length);

export function describeLead(allGames: readonly PlayedGame[], variant: string, metric: string): Lead | undefined {
  const games = followed(allGames);
  if (games.length === 0) return undefined;
  const length = median(games.map(({ turns }) => turns));
  const step = Math.ceil(length / MOST_CHECKPOINTS) || 1;
  const curve: Lead['curve'] = [];
  for (let turn = step; turn <= length; turn += step) {
    const running = runningAt(games, turn);
    // While most games are still level, the few that are not say little.
    if (running.length < games.length / 2) continue;
    const held = running.filter((game) => leaderAt(game, turn) === game.winner);
    curve.push({ turn, leader_wins: held.length / running.length, games: running.length });
  }
  const comebacks = games.filter((game) => (leaderAt(game, game.turns / 2) ?? game.winner) !== game.winner);
  return {
    variant,
    metric,
    games: games.length,
    decided_by_turn: curve[curve.findLastIndex(({ leader_wins }) => leader_wins < AS_GOOD_AS_WON) + 1]?.turn ?? null,
    median_length: length,
    lead_changes: sum(games.map(({ leads = [] }) => leads.length - 1)) / games.length,
    comebacks: comebacks.length / games.length,
    curve,
  };
}

/** Even when a lead earns nothing more, the leader at this fraction of a race wins it this often (the arcsine law). */
function fairHold(fraction: number): number {
  return 0.5 + Math.asin(Math.sqrt(fraction)) / Math.PI;
}

/** A lead that decides the game in its first half, more firmly than it would in a race of pure luck. */
export function findSnowballing(allGames: readonly PlayedGame[], lead: Lead, share: number): Finding[] {
  const { decided_by_turn: turn, median_length: length } = lead;
  if (turn === null || turn > length / 2) return [];
  const running = runningAt(followed(allGames), turn);
  const held = running.filter((game) => leaderAt(game, turn) === game.winner);
  const seeds = new Set(running.map(({ seed }) => seed)).size;
  const luck = binomialTail(Math.floor((held.length * seeds) / running.length), seeds, fairHold(turn / length));
  if (luck > RISK.snowballing * share) return [];
  const comebacks = Math.round(lead.comebacks * lead.games);
  const message = [
    `The game snowballs: the leader in ${lead.metric} at turn ${amount(turn)}, ${percent(turn / length)} of the way in,`,
    `wins ${outOf(held.length, running.length)}. The lead changes ${amount(lead.lead_changes)} times a game,`,
    `and ${counted(comebacks, 'winner comes', 'winners come')} back from behind at the midpoint.`,
  ].join(' ');
  return [{ kind: 'snowballing', message, seeds: exampleSeeds(held) }];
}
