// Card games whose true lifts are known, in the form in which the content table reads them from the store.
import { judgeContentSample } from '../../analysis/content/gates.ts';
import { Holdings } from '../../analysis/content/holdings.ts';
import { findPairs } from '../../analysis/content/pairs.ts';
import type { ContentRow } from '../../analysis/content/results.ts';
import { Periods, type Standings } from '../../analysis/content/standings.ts';
import { estimateKind, rowsOf, selectionOf } from '../../analysis/content/table.ts';
import type { PlayedGame } from '../../analysis/findings/played-games.ts';
import type { Random } from '../../sim/core/random.ts';
import { gateOn, SHARE, type Trial } from './made-up.ts';

const TURNS = 12;

interface Table {
  games: number;
  cards: number;
  seats?: number;
  /** By default, ten of any. */
  deal?(dice: Random, seat: number): number[];
  /** What a hand adds to its seat's chance. */
  worth?(hand: readonly number[], seat: number): number;
  /** How many times each game is played alike. */
  copies?: number;
}

const hand = (dice: Random, size: number, cards: number, first = 0): number[] => {
  const drawn = new Set<number>();
  while (drawn.size < size) drawn.add(first + dice.int(cards));
  return [...drawn];
};

function holdingsOf(cards: number, turns: number[] = []): Holdings {
  const names = Array.from({ length: cards }, (_, card) => ({ kind: 'card', name: String(card) }));
  return new Holdings(names, ['base'], new Periods(turns), 'score');
}

function gameOf(id: number, seed: number, seats: number, winner: number, turns = TURNS): PlayedGame {
  const teams = Array.from({ length: seats }, (_, seat) => [seat]);
  const facts = { variant: 'base', rotation: 0, capped: false, openEnded: false, isUnknown: false, digest: '' };
  return { ...facts, id, seed, turns, teams, winners: winner < 0 ? [] : [winner], seats: [] };
}

function dealt(dice: Random, { games, cards, seats = 2, deal, worth = () => 0, copies = 1 }: Table): Holdings {
  const holdings = holdingsOf(cards);
  for (let seed = 0; seed < games; seed++) {
    const hands = Array.from({ length: seats }, (_, seat) => deal?.(dice, seat) ?? hand(dice, 10, cards));
    const worths = hands.map(worth);
    const all = worths.reduce((total, own) => total + own);
    let roll = dice.float();
    const winner = worths.findIndex((own) => {
      roll -= 1 / seats + own - (all - own) / (seats - 1);
      return roll < 0;
    });
    const firsts = hands.flatMap((own, seat) => own.flatMap((card) => [seat, card, 1]));
    for (let copy = 0; copy < copies; copy++)
      holdings.add(gameOf(holdings.size, seed, seats, winner), ['a', 'b', 'c', 'd'], firsts);
  }
  return holdings;
}

/** A race of dice in which cards arrive on every turn, the first ten mostly to the leader. Card 0 may add to the score. */
function raced(dice: Random, games: number, boost: number, card = 0, cards = 30): Holdings {
  const holdings = holdingsOf(
    cards,
    Array.from({ length: TURNS - 1 }, (_, turn) => turn + 2),
  );
  for (let seed = 0; seed < games; seed++) {
    const [leads, firsts, seen] = [[0], [] as number[], new Set<number>()];
    for (let turn = 1; turn <= TURNS; turn++) {
      let lead = leads[turn - 1] + dice.float() - dice.float();
      for (const seat of [0, 1]) {
        const sign = 1 - 2 * seat;
        const drawn = sign * leads[turn - 1] > 0 && dice.float() < 0.5 ? dice.int(10) : dice.int(cards);
        if (seen.size === seen.add(2 * drawn + seat).size) continue;
        firsts.push(seat, drawn, turn);
        if (drawn === card) lead += sign * boost;
      }
      leads.push(lead);
    }
    const standings: Standings = {
      firstTurn: () => 1,
      leadBefore: (_, side, turn) => (1 - 2 * side) * leads[turn - 1],
    };
    holdings.add(gameOf(seed, seed, 2, Number(leads[TURNS] < 0)), ['a', 'a'], firsts, standings);
  }
  return holdings;
}

/** Solo runs that end at random, so that what comes late is had only by those who have nearly won. */
function climbed(dice: Random, games: number): Holdings {
  const holdings = holdingsOf(
    3 * TURNS,
    Array.from({ length: TURNS - 1 }, (_, turn) => turn + 2),
  );
  for (let seed = 0; seed < games; seed++) {
    const firsts: number[] = [];
    let turn = 1;
    for (; turn <= TURNS; turn++) {
      if (dice.float() < 0.7) firsts.push(0, 3 * (turn - 1) + dice.int(3), turn);
      if (dice.float() < 0.1) break;
    }
    const game = gameOf(seed, seed, 1, turn > TURNS ? 0 : -1, Math.min(turn, TURNS));
    holdings.add(game, ['a'], firsts, { firstTurn: () => 1, leadBefore: () => 0 });
  }
  return holdings;
}

const everything = (holdings: Holdings) => selectionOf(holdings, [...new Array(holdings.size).keys()], 'card');
const estimates = (holdings: Holdings) => estimateKind(holdings, everything(holdings), 'card');
const tableOf = (holdings: Holdings): ContentRow[] => rowsOf(estimates(holdings), holdings.size);
const anyLeans = (holdings: Holdings, but?: string): boolean =>
  tableOf(holdings).some(({ lean, name }) => lean && name !== but);
const isStrong = (holdings: Holdings, card: number): boolean =>
  tableOf(holdings).some(({ lean, name }) => lean === 'strong' && name === String(card));
const lifting =
  (by: number) =>
  (own: readonly number[]): number =>
    own.includes(7) ? by : 0;
const combo = (own: readonly number[]): number => (own.includes(3) && own.includes(7) ? 0.2 : 0);

/** Six of 400 cards, of which some are far rarer than others. */
const uneven = (dice: Random): number[] => [
  ...new Set(Array.from({ length: 6 }, () => Math.floor(400 * dice.float() ** 3))),
];

function liftGateFails(holdings: Holdings): boolean {
  const gate = gateOn(SHARE, { atMost: 0.05, content: { statistic: 'lift', kind: 'card' } });
  const sample = { variant: 'base', names: estimates(holdings), seeds: holdings.size };
  return judgeContentSample(gate, sample, { turnLimit: null, partial: false }).some(
    ({ verdict }) => verdict === 'fail',
  );
}

/** Each says whether a name that does nothing was given a lean. They play 20 games for each of `seeds`. */
export const CONTENT_ALARMS: Record<string, Trial> = {
  'content, ten of 100 cards': (dice, seeds) => anyLeans(dealt(dice, { games: 20 * seeds, cards: 100 })),
  'content, in a few games': (dice, seeds) => anyLeans(dealt(dice, { games: seeds, cards: 100 })),
  'content, with rare cards': (dice, seeds) => anyLeans(dealt(dice, { games: 20 * seeds, cards: 400, deal: uneven })),
  'content, whose luck fails a gate': (dice, seeds) =>
    liftGateFails(dealt(dice, { games: 20 * seeds, cards: 400, deal: uneven })),
  'content, at four seats': (dice, seeds) =>
    anyLeans(dealt(dice, { games: 10 * seeds, cards: 400, seats: 4, deal: uneven })),
  'content, with each game played three times': (dice, seeds) =>
    anyLeans(dealt(dice, { games: 5 * seeds, cards: 100, copies: 3 })),
  'content, that the better player prefers': (dice, seeds) =>
    anyLeans(
      dealt(dice, {
        games: 20 * seeds,
        cards: 40,
        deal: (own, seat) => hand(own, 5, 30, 10 * seat),
        worth: (_, seat) => 0.3 * seat,
      }),
    ),
  'content, that mostly comes with a strong card': (dice, seeds) => {
    const deal = (own: Random): number[] => {
      const drawn = hand(own, 4, 20);
      return drawn.includes(7) === own.float() < 0.95 ? [...drawn, 20] : drawn;
    };
    return anyLeans(dealt(dice, { games: 20 * seeds, cards: 21, deal, worth: lifting(0.3) }), '7');
  },
  'content, that goes to the leader': (dice, seeds) => anyLeans(raced(dice, 20 * seeds, 0)),
  'content, in play, with more names than games': (dice, seeds) => anyLeans(raced(dice, seeds, 0, 0, 400)),
  'content, that a strong card leads to': (dice, seeds) => anyLeans(raced(dice, 20 * seeds, 1.5, 20), '20'),
  'content, that only survivors reach': (dice, seeds) => anyLeans(climbed(dice, 20 * seeds)),
  'content, in pairs beside a strong card': (dice, seeds) => {
    const holdings = dealt(dice, { games: 20 * seeds, cards: 40, worth: lifting(0.2) });
    return findPairs(holdings, everything(holdings), 40, 1).pairs.some(({ lean }) => lean);
  },
};

/** Each says whether what was planted was found. They play 100 games for each of `seeds`. */
export const CONTENT_POWER: Record<string, Trial> = {
  'one card in 100 with a 10-point lift, in 10,000 games': (dice, seeds) =>
    isStrong(dealt(dice, { games: 100 * seeds, cards: 100, worth: lifting(0.1) }), 7),
  'one card in 30 that arrives in play, and goes to the leader': (dice, seeds) =>
    isStrong(raced(dice, 100 * seeds, 0.4), 0),
  'a pair among 40 cards, worth 20 points together': (dice, seeds) => {
    const holdings = dealt(dice, { games: 100 * seeds, cards: 40, worth: combo });
    const [best] = findPairs(holdings, everything(holdings), 40, 1).pairs;
    return best.lean === 'strong' && best.names.join() === '3,7';
  },
};
