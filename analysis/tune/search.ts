import { Random } from '../../sim/core/random.ts';
import { FINAL_PLACES, planRounds, type RoundPlan } from './budget.ts';
import { type Candidate, holds, type Observation } from './candidate.ts';
import { climb, scatter } from './explore.ts';
import { Model } from './model.ts';
import { keyOf, type Point, type Space } from './space.ts';

/** Settings to play on the same new seeds. */
export interface Round {
  /** From 1. */
  number: number;
  points: Point[];
  seeds: number;
}

export interface SearchOptions {
  /** The most seeds to play, summed over candidates. */
  plays: number;
  /** The size of the run on fresh seeds that the answer should be likely to pass. */
  marginSeeds: number;
}

/** How hopeful each of a round's proposals is, in deviations. The first takes no hope at all. */
const OPTIMISM = [undefined, 1, 2, 0, 1.5, 0.5, 2.5];
/** A setting is dropped when even this much hope does not lift it clearly above the leader. */
const BENEFIT_OF_DOUBT = 2.5;
const CLEAR_GAIN = 0.005;
/** Settings nearer than this on every axis teach the same, so one round plays only one of them. */
const TOO_NEAR = 0.02;
const STARTS_PER_KNOB = 40;

/**
 * Bayesian optimisation with racing. Each round plays the leader again, beside the settings that the model says
 * might beat it. It only plans: the same observations always lead to the same rounds.
 */
export class Search {
  readonly candidates: Candidate[] = [];
  private readonly plan: RoundPlan[];
  private standing?: { model: Model; leader: Candidate };
  private roundsPlayed = 0;

  constructor(
    readonly space: Space,
    private readonly options: SearchOptions,
  ) {
    this.plan = planRounds(space.axes.length, options.plays);
  }

  /** The model, and the best candidate by it. There are none before the first round. */
  get best(): { model: Model; leader: Candidate } {
    if (!this.standing) throw new Error('No round has been recorded.');
    return this.standing;
  }

  /** Undefined once the budget is spent, or the leader holds and nothing might beat it. */
  nextRound(): Round | undefined {
    const plan = this.plan[this.roundsPlayed];
    if (!plan) return undefined;
    const number = this.roundsPlayed + 1;
    const random = new Random(number, 'tune');
    const points = this.standing ? this.contenders(plan.places, random) : this.opening(plan.places, random);
    if (points.length === 0 || (points.length === 1 && this.isSettled())) return undefined;
    // What dropped candidates leave is spent on the others, up to twice their share.
    return { number, points, seeds: Math.floor(plan.plays / Math.max(points.length, plan.places / 2)) };
  }

  /** Returns the round's candidates. `read` gives one's observations over all the seeds that it has now played. */
  record(round: Round, read: (point: Point) => Observation[]): Candidate[] {
    const played = round.points.map((point) => {
      const candidate = this.candidateAt(point);
      candidate.seeds += round.seeds;
      candidate.rounds.set(round.number, round.seeds);
      candidate.observations = read(point);
      return candidate;
    });
    this.roundsPlayed++;
    const model = Model.fit(this.space, this.candidates, this.options.marginSeeds);
    this.standing = { model, leader: ranked(this.roundsLeft === 0 ? played : this.candidates, model)[0] };
    return played;
  }

  private get roundsLeft(): number {
    return this.plan.length - this.roundsPlayed;
  }

  private isSettled(): boolean {
    const leader = this.standing?.leader;
    return leader !== undefined && holds(leader) && leader.seeds >= this.options.marginSeeds / 2;
  }

  private candidateAt(point: Point): Candidate {
    const known = this.candidates.find((candidate) => keyOf(candidate.point) === keyOf(point));
    if (known) return known;
    const candidate: Candidate = { point, seeds: 0, rounds: new Map(), observations: [] };
    this.candidates.push(candidate);
    return candidate;
  }

  private opening(places: number, random: Random): Point[] {
    // The spares stand in for settings that repeat, or that the game refuses.
    const spares = scatter(this.space, STARTS_PER_KNOB * places, random);
    const points = [this.space.start, ...scatter(this.space, places - 1, random), ...spares];
    const distinct = new Map(points.map((point) => [keyOf(point), point]));
    return [...distinct.values()].filter((point) => this.space.allows(point)).slice(0, places);
  }

  private contenders(places: number, random: Random): Point[] {
    const { model, leader } = this.best;
    const chosen = [leader.point];
    // While nothing holds, the model may be wrong about where to look, so no place is left empty.
    const bar = holds(leader) ? model.objective(leader.point) + CLEAR_GAIN : -Infinity;
    const mightLead = (point: Point): boolean => model.objective(point, BENEFIT_OF_DOUBT) > bar;
    const known = ranked(this.candidates, model).map(({ point }) => point);
    const isFinal = this.roundsLeft <= FINAL_PLACES.length;
    const starts = [...known, ...scatter(this.space, STARTS_PER_KNOB * this.space.axes.length, random)];

    for (const optimism of OPTIMISM) {
      if (chosen.length === places) break;
      const taken = chosen.map((point) => this.space.coordinatesOf(point));
      const score = (point: Point): number =>
        isNear(this.space.coordinatesOf(point), taken, isFinal || optimism === undefined ? 0 : TOO_NEAR)
          ? -Infinity
          : model.objective(point, isFinal ? undefined : optimism);
      const point = climb(this.space, starts, score, random);
      if (point && mightLead(point)) chosen.push(point);
    }
    return chosen;
  }
}

/** A setting that clearly hides games is no near miss, however well the rest of them read. */
function hidesGames({ observations }: Candidate): boolean {
  return observations.some(
    ({ target, value, error }) =>
      target.kind === 'guard' && Number(value) - BENEFIT_OF_DOUBT * Number(error) > Number(target.atMost),
  );
}

function ranked(candidates: readonly Candidate[], model: Model): Candidate[] {
  return candidates.toSorted(
    (a, b) => Number(hidesGames(a)) - Number(hidesGames(b)) || model.objective(b.point) - model.objective(a.point),
  );
}

function isNear(place: readonly number[], others: readonly (readonly number[])[], distance: number): boolean {
  return others.some((other) => other.every((share, axis) => Math.abs(share - place[axis]) <= distance));
}
