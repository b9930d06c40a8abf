import type { Experiment, Gate, Tuning } from '../../batch/experiment/experiment.ts';
import { countSeeds } from '../../batch/experiment/seeds.ts';
import { countMatches } from '../../batch/run/plan.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { counted } from '../wording.ts';
import { leastPlays } from './budget.ts';
import { type Candidate, holds } from './candidate.ts';
import { MOST_SEARCHED } from './narrowing.ts';

/** How a budget of games is shared between the search and the confirmation. All but the first count seeds. */
export interface Allowance {
  gamesPerSeed: number;
  /** How many the experiment itself plays. */
  ownSeeds: number;
  totalPlays: number;
  searchPlays: number;
  /** The size of the run that the answer should be likely to pass, and the least size of the confirmation. */
  marginSeeds: number;
  /** Set when a gate's value grows with the seeds, so that the confirmation must play as many as the experiment. */
  isSizeFixed: boolean;
  firstSeed: number;
}

/** The share of the budget that is kept for the confirmation. It may take more to meet a gate's own needs. */
const KEPT_SHARE = 0.3;
/** A roster has to be confirmed group by group. */
const KEPT_FOR_ROSTER = 0.4;
/** Two seeds for each probe and round, as few as give an error. One seed of a round robin holds many games. */
const LEAST_ROSTER_PLAYS = 25;
/** A margin for fewer seeds than this would ask for far more change than a gate needs. */
const USUAL_MARGIN_SEEDS = 200;
/** The confirmation aims to put every threshold this many of its standard errors away. */
const CONFIRMING_ERRORS = 3.5;
/** Of the intervals that must pass on fresh seeds. Each end is wrong 3% of the time, which keeps a false pass under 5%. */
export const CONFIRMING_CONFIDENCE = 0.94;
const SEED_BLOCK = 1_000_000;

/** The start of a stretch of seeds that the experiment does not use, so that its own seeds stay unseen too. */
export function firstUnusedSeed({ seeds }: Experiment, count: number): number {
  let start = SEED_BLOCK;
  for (const [first, last] of seeds.toSorted((a, b) => a[0] - b[0])) {
    if (first <= start + count && last > start) start = Math.ceil(last / SEED_BLOCK) * SEED_BLOCK;
  }
  return start + 1;
}

/** @param needed The seeds that the confirmation needs. */
function leastPlaysFor({ method, knobs }: Tuning, needed: number): number {
  if (method === 'roster') return Math.max(LEAST_ROSTER_PLAYS, Math.ceil(needed / KEPT_FOR_ROSTER));
  const searching = leastPlays(method ? MOST_SEARCHED : knobs.length);
  // A screen comes first, and takes up to half.
  return (method ? 2 : 1) * Math.max(searching + needed, Math.ceil(searching / (1 - KEPT_SHARE)));
}

export function shareBudget(experiment: Experiment, gates: readonly Gate[], tuning: Tuning): Allowance {
  const ownSeeds = countSeeds(experiment.seeds);
  const gamesPerSeed = countMatches(experiment) / ownSeeds;
  const totalPlays = Math.floor(tuning.maxGames / gamesPerSeed);
  const isSizeFixed = gates.some(({ statistic }) => statistic.kind === 'count' || statistic.kind === 'distinct');
  const needed = isSizeFixed ? ownSeeds : Math.max(...gates.map(({ minGames }) => minGames));

  const least = leastPlaysFor(tuning, needed);
  if (totalPlays < least) {
    const search = `search ${counted(tuning.knobs.length, 'knob')} and confirm the result`;
    throw new InputError(
      `${tuning.place}: ${counted(tuning.maxGames, 'game')} cannot ${search}. Raise max_games to ${least * gamesPerSeed} or more.`,
    );
  }
  const kept = Math.max(needed, Math.floor(totalPlays * (tuning.method === 'roster' ? KEPT_FOR_ROSTER : KEPT_SHARE)));
  return {
    gamesPerSeed,
    ownSeeds,
    totalPlays,
    searchPlays: totalPlays - kept,
    marginSeeds: Math.min(kept, Math.max(ownSeeds, USUAL_MARGIN_SEEDS, needed <= ownSeeds ? 0 : 2 * needed)),
    isSizeFixed,
    firstSeed: firstUnusedSeed(experiment, totalPlays),
  };
}

/** Enough fresh seeds that a setting which truly holds is unlikely to fail by luck, as far as the budget goes. */
export function freshSeeds(leader: Candidate, allowance: Allowance, playsSpent: number): number {
  const left = allowance.totalPlays - playsSpent;
  const wanted = leader.observations.map(({ target, value, error, isOfMany }) => {
    if (isOfMany) return left;
    if (value === null || error === null || error === 0 || target.kind === 'guard') return 0;
    const slack = Math.min(
      Math.abs(value - (target.atLeast ?? Infinity)),
      Math.abs(value - (target.atMost ?? Infinity)),
    );
    // More seeds do nothing for a value that sits on its threshold, as "in every game" does.
    const ratio = slack === 0 ? 0 : ((CONFIRMING_ERRORS + target.strictness) * error) / slack;
    return Math.ceil(leader.seeds * ratio * ratio);
  });
  return Math.min(left, Math.max(allowance.marginSeeds, ...(holds(leader) ? wanted : [])));
}
