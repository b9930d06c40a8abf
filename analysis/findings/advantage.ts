import { commonest, groupBy } from '../group-by.ts';
import { sum } from '../statistics/intervals.ts';
import {
  type Chances,
  type Contest,
  chancesGiven,
  PLAYER,
  SEARCH_OPTIONS,
  SEAT,
  TEAM_SIZE,
  trialOf,
} from './contests.ts';
import { allowingForUnknown, type ScoreTest, scoreTest, type Trial } from './evidence.ts';
import { exampleSeeds, type Finding, RISK } from './finding.ts';
import { type Factor, fitWithinGames } from './least-squares.ts';
import { amount, listed, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

/** An edge smaller than this is not worth a designer's time, however sure it is. */
const LEAST_EDGE = 0.02;
/** A label with more values than this is an id. */
const MOST_FACTIONS = 64;
/** A factor that explains this share of the variance in who has a seat or faction is confounded with it. */
const CONFOUNDED = 0.75;

/** A seat, a team of seats or a value of a label, with the teams that had it in each game in which others did not. */
interface Side {
  name: string;
  parts: { contest: Contest; teams: number[] }[];
}

interface TestedSide extends Side, ScoreTest {
  trials: Trial[];
}

/** One kind of side, and how its findings read. */
interface Subject {
  kind: Finding['kind'];
  /** `seat`, or a label. */
  name: string;
  factor: Factor;
  /** What else may explain a side's wins, and the words for that. */
  covariates: Factor[];
  allowsFor: string;
  /** Such as "Seat 0 wins". */
  opening(side: string): string;
  remedy: string;
}

const labelled =
  (label: string): Factor =>
  ({ seats }, seat) =>
    seats[seat][label];

function teamsBySide(game: PlayedGame, factor: Factor): Map<string, number[]> {
  const sides = new Map<string, number[]>();
  for (let team = 0; team < game.teams.length; team++) {
    for (const seat of game.teams[team]) {
      const name = factor(game, seat);
      if (name === null) continue;
      const teams = sides.get(name);
      if (!teams) sides.set(name, [team]);
      else if (teams.at(-1) !== team) teams.push(team);
    }
  }
  for (const [name, teams] of sides) if (teams.length === game.teams.length) sides.delete(name);
  return sides;
}

function sidesOf(contests: readonly Contest[], factor: Factor): Side[] {
  const parts: (Side['parts'][number] & { name: string })[] = [];
  for (const contest of contests) {
    for (const [name, teams] of teamsBySide(contest.game, factor)) parts.push({ name, contest, teams });
  }
  return [...groupBy(parts, ({ name }) => name)].map(([name, own]) => ({ name, parts: own }));
}

/** The side furthest ahead beyond doubt, or else the one furthest behind. */
function standout(
  sides: readonly Side[],
  chancesOf: Chances,
  stands: (test: ScoreTest) => boolean,
): TestedSide | undefined {
  const sure = sides
    .map((side): TestedSide => {
      const trials = side.parts.map(({ contest, teams }) => trialOf(contest, teams, chancesOf(contest)));
      return { ...side, trials, ...scoreTest(trials) };
    })
    .filter(stands)
    .sort((a, b) => b.edge - a.edge);
  return sure.find(({ edge }) => edge > 0) ?? sure.at(-1);
}

/** Whether a factor says which teams have a side, by the R² of one on the other. */
function goesWith({ parts }: Side, factor: Factor): boolean {
  const has = parts.map(({ contest, teams }) => contest.won.map((_, team) => Number(teams.includes(team))));
  const games = parts.map(({ contest }) => contest.game);
  const unexplained = (factors: Factor[]): number =>
    sum(fitWithinGames(games, factors, has).map((fit, at) => sum(fit.map((one, team) => (has[at][team] - one) ** 2))));
  return unexplained([factor]) <= (1 - CONFOUNDED) * unexplained([]);
}

function playersOf({ parts }: Side): string {
  const lineUps = parts.map(({ contest: { game }, teams }) =>
    [...new Set(teams.flatMap((team) => game.teams[team].map((seat) => `"${PLAYER(game, seat)}"`)))].sort(),
  );
  const [, alike] = commonest(lineUps, (names) => names.join());
  if (alike.length < CONFOUNDED * parts.length) return 'certain players';
  return `the ${alike[0].length > 1 ? 'players' : 'player'} ${listed(alike[0], 3)}`;
}

function describe(subject: Subject, side: TestedSide, isConfounded: boolean): string {
  // A side that is on several teams can win a game several times over, when they share the win.
  const byGame = side.parts.every(({ contest, teams }) => teams.length === 1 || sum(contest.won) === 1);
  const of = byGame ? side.parts.length : side.of;
  const count = byGame ? outOf(side.wins, of, 'decided game') : `${amount(side.wins)} times in ${amount(of)}`;
  const record = `${subject.opening(side.name)} ${side.edge > 0 ? '' : 'only '}${count} (${percent(side.wins / of)})`;
  if (isConfounded) {
    return `${record}, but that goes with ${playersOf(side)}, whose skill may be the cause: ${subject.remedy} to tell.`;
  }
  const even = sum(side.parts.map(({ contest, teams }) => teams.length * contest.even)) / of;
  const expected = Math.min(1, Math.max(0, side.expected / of));
  return Math.abs(expected - even) < LEAST_EDGE
    ? `${record}, where ${percent(even)} would be even.`
    : `${record}, where ${subject.allowsFor} alone would give ${percent(expected)}.`;
}

/** A side that is no team's own joins large teams more often than small ones, and shares their luck. */
function covariatesOf({ factor, covariates }: Subject, contests: readonly Contest[]): Factor[] {
  const splitsTeams = contests.some(({ game }) =>
    game.teams.some((team) => team.some((seat) => factor(game, seat) !== factor(game, team[0]))),
  );
  return splitsTeams ? [...covariates, TEAM_SIZE] : covariates;
}

function findAdvantage(
  subject: Subject,
  contests: readonly Contest[],
  sides: readonly Side[],
  unknown: readonly PlayedGame[],
  labels: readonly string[],
  risk: number,
): Finding[] {
  // Two sides mirror each other, so they are one test.
  const tests = sides.length === 2 ? 1 : sides.length;
  const stands = ({ pValue, edge }: ScoreTest): boolean => pValue <= risk / tests && Math.abs(edge) >= LEAST_EDGE;
  const adjusted = standout(sides, chancesGiven(contests, covariatesOf(subject, contests)), stands);
  const side = adjusted ?? standout(sides, ({ won, even }) => won.map(() => even), stands);
  if (!side) return [];
  // Its players or seats explain the edge. That is news only if the games cannot tell it from its players.
  if (!adjusted && (!goesWith(side, PLAYER) || (subject.name !== 'seat' && goesWith(side, SEAT)))) return [];

  const others = labels.filter((label) => label !== subject.name && goesWith(side, labelled(label)));
  const doubt = adjusted
    ? ` Seats also differ in ${listed(others, 3)}, which may be the cause: ${subject.remedy} to tell.`
    : ` Seats also differ in ${listed(others, 3)}.`;
  const confounders = adjusted ? others : ['player', ...others];
  const finding: Finding = {
    kind: subject.kind,
    message: describe(subject, side, !adjusted) + (others.length > 0 ? doubt : ''),
    seeds: exampleSeeds(side.trials.filter(({ wins }) => wins > 0 === side.edge > 0)),
    ...(confounders.length > 0 && { confounded_with: confounders }),
  };
  const ownUnknown = unknown.filter((game) => teamsBySide(game, subject.factor).has(side.name));
  return [allowingForUnknown(finding, side.trials, ownUnknown, stands)];
}

/** Seats, or whole teams where the same seats always play together. */
function seatSubject(contests: readonly Contest[]): Subject {
  const { teams } = contests[0].game;
  const lineUp = JSON.stringify(teams);
  const areFixed = contests.every(({ game }) => game.teams === teams || JSON.stringify(game.teams) === lineUp);
  const names = new Map(areFixed ? teams.flatMap((team) => team.map((seat) => [seat, team.join()])) : []);
  return {
    kind: 'seat_advantage',
    name: 'seat',
    factor: (_, seat) => names.get(seat) ?? String(seat),
    covariates: [PLAYER],
    allowsFor: 'the players',
    opening: (side) => (side.includes(',') ? `Seats ${listed(side.split(','), 8)} win` : `Seat ${side} wins`),
    remedy: 'rotate the seats',
  };
}

function labelSubject(label: string): Subject {
  return {
    kind: 'faction_advantage',
    name: label,
    factor: labelled(label),
    covariates: [PLAYER, SEAT],
    allowsFor: 'its players and seats',
    opening: (side) => `The ${label} "${side}" wins`,
    remedy: `vary the ${label} on its own`,
  };
}

/** A seat or a faction that wins more than its players and luck explain. `share` is these games' part of the risk. */
export function findAdvantages(
  contests: readonly Contest[],
  unknown: readonly PlayedGame[],
  share: number,
  hasSeatOrder = true,
): Finding[] {
  if (contests.length === 0) return [];
  // One AI beating another is what AIs are for, and says nothing about the game.
  const factions = Object.keys(contests[0].game.seats[0])
    .filter((label) => label !== 'player' && !SEARCH_OPTIONS.includes(label))
    .map((label) => ({ label, sides: sidesOf(contests, labelled(label)) }))
    .filter(({ sides }) => sides.length > 0 && sides.length <= MOST_FACTIONS);
  const labels = factions.map(({ label }) => label);
  const seats = seatSubject(contests);
  return [
    ...findAdvantage(
      seats,
      contests,
      hasSeatOrder ? sidesOf(contests, seats.factor) : [],
      unknown,
      labels,
      RISK.seat * share,
    ),
    ...factions.flatMap(({ label, sides }) =>
      findAdvantage(labelSubject(label), contests, sides, unknown, labels, (RISK.faction * share) / labels.length),
    ),
  ];
}
