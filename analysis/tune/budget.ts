import { sum } from '../statistics/intervals.ts';

/** A round's share of the search. */
export interface RoundPlan {
  /** The most candidates that it plays. */
  places: number;
  /** Seeds, summed over those candidates. */
  plays: number;
}

const MOST_ROUNDS = 20;
const MOST_PLACES = 8;
/** The last rounds race fewer and fewer candidates. */
export const FINAL_PLACES = [3, 2];
/** A small budget is spent on fewer rounds rather than on fewer seeds than this. */
const WANTED_SEEDS = 4;
const LEAST_SEEDS = 2;
/** The last round's plays, over the first's. */
const GROWTH = 3;

const openingPlaces = (knobs: number): number => 2 * knobs + 3;

function spread(knobs: number, plays: number, middleRounds: number): RoundPlan[] {
  const usual = Math.min(knobs + 2, MOST_PLACES);
  const places = [openingPlaces(knobs), ...new Array<number>(middleRounds).fill(usual), ...FINAL_PLACES];
  const weights = places.map((own, round) => Math.max(own, usual) * (1 + ((GROWTH - 1) * round) / (places.length - 1)));
  return places.map((own, round) => ({ places: own, plays: Math.floor((plays * weights[round]) / sum(weights)) }));
}

const seedsOfFirst = ([first]: readonly RoundPlan[]): number => first.plays / first.places;

/** Shares out a search's plays: many candidates on few seeds at first, then few on many. */
export function planRounds(knobs: number, plays: number): RoundPlan[] {
  let middleRounds = Math.min(3 + 2 * knobs, MOST_ROUNDS - FINAL_PLACES.length - 1);
  while (middleRounds > 1 && seedsOfFirst(spread(knobs, plays, middleRounds)) < WANTED_SEEDS) middleRounds--;
  return spread(knobs, plays, middleRounds);
}

/** The fewest plays with which a search can be made. */
export function leastPlays(knobs: number): number {
  let plays = LEAST_SEEDS * openingPlaces(knobs);
  while (seedsOfFirst(spread(knobs, plays, 1)) < LEAST_SEEDS) plays++;
  return plays;
}
