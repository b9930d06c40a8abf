import { findInGames } from '../../analysis/findings/find.ts';
import type { Finding } from '../../analysis/findings/finding.ts';
import type { Random } from '../../sim/core/random.ts';
import { type FairTable, fairGames } from '../fair-games.ts';
import type { Trial } from './made-up.ts';

/** What a player adds to each roll to beat a plain one in about 75%, or in 97%, of races. */
const [BETTER, FAR_BETTER] = [0.045, 0.125];

/** Stalls are real, and a finding that says what else could explain it claims nothing. */
const isClaim = ({ kind, confounded_with, unknown_games }: Finding): boolean =>
  kind !== 'stalls' && !confounded_with?.includes('player') && unknown_games === undefined;

function alarmsAt(table: FairTable, variants = 1): Trial {
  return (dice, seeds) =>
    Array.from({ length: variants }).some(() =>
      findInGames(fairGames(seeds, table, dice), 'score', 1 / variants).findings.some(isClaim),
    );
}

/** The same list, from a random place on. */
function cut(items: readonly number[], dice: Random): number[] {
  const start = dice.int(items.length);
  return items.map((_, at) => items[(start + at) % items.length]);
}

/** Each plays a fair game, and says whether a finding claimed otherwise. */
export const FINDING_ALARMS: Record<string, Trial> = {
  'findings, two seats': alarmsAt({}),
  'findings, three seats': alarmsAt({ seats: 3 }),
  'findings, three seats in rotation': alarmsAt({ seats: 3, rotates: true }),
  'findings, four variants': alarmsAt({}, 4),
  'findings, two teams of two': alarmsAt({ seats: 4, teams: () => [0, 1, 0, 1] }),
  'findings, one against three, dealt and labelled': alarmsAt({
    seats: 4,
    teams: (dice) => cut([0, 1, 1, 1], dice),
    labelsTeams: true,
  }),
  'findings, one against three, dealt in secret': alarmsAt({ seats: 4, teams: (dice) => cut([0, 1, 1, 1], dice) }),
  'findings, three of four seats win': alarmsAt({ seats: 4, winners: 3 }),
  'findings, a better player in seat 0': alarmsAt({ skills: () => [BETTER, 0] }),
  'findings, a better player mostly in seat 0': alarmsAt({
    skills: (dice) => (dice.float() < 0.8 ? [BETTER, 0] : [0, BETTER]),
  }),
  'findings, a far better player in rotation': alarmsAt({ skills: () => [FAR_BETTER, 0], rotates: true }),
  'findings, a far better player at three seats': alarmsAt({
    seats: 3,
    skills: (dice) => cut([FAR_BETTER, 0, 0], dice),
  }),
  'findings, teams with unequal players': alarmsAt({
    seats: 4,
    teams: () => [0, 1, 0, 1],
    skills: (dice) => cut([BETTER, 0, 0, -BETTER], dice),
  }),
  'findings, a third of games stall': alarmsAt({ stalls: (_, dice) => dice.float() < 1 / 3 }),
  'findings, seat 0 stalls games that it would lose': alarmsAt({
    stalls: (winner, dice) => winner === 1 && dice.float() < 0.7,
  }),
};
