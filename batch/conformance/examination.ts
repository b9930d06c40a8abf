import type { Game } from '../../sim/core/game.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { type Difference, firstDifference } from './difference.ts';
import { probe } from './probe.ts';
import { CHECKS, type CheckResult, type Fault, type Finding, type FindingKind } from './results.ts';
import type { Trace } from './trace.ts';
import { type Lineup, lineupsOf, onSeeds, type Trial, trialsOf } from './trials.ts';

/** So many that even a game which is one toss of a coin is not blamed by chance. */
const SEEDS_TO_CONFIRM_SAMENESS = 24;

export interface ExaminationSettings {
  /** How many seeds each lineup plays. */
  seeds: number;
  /** Seconds that one match may take. */
  timeout: number;
  signal?: AbortSignal;
}

/** How each kind of difference between two plays of a match is introduced, and mended. */
const DIFFERENCES = {
  nondeterminism: {
    lead: 'one match was played twice and differed',
    mend: 'Draw all chance from rng, or from the seed: not from Math.random, the clock, threads, hash order or files that an earlier match wrote.',
  },
  'state-leak': {
    lead: 'one match was played after different matches and differed',
    mend: 'Build all state anew for each match. Look for variables at the top of a module, a shared default object, a cache of knobs, or a stream that is seeded only once.',
  },
  'frame-effect': {
    lead: 'one match was played without frames, then with them, and differed',
    mend: 'Draw a frame without changing the state or using rng.',
  },
} as const;

/** Plays a game in ways that bring out its faults. */
export class Examination {
  private readonly findings = new Map<FindingKind, Finding>();
  private readonly examined = new Set<FindingKind>();
  private readonly lineups: Lineup[];
  private readonly trials: Trial[];
  private matches = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly game: Game,
    private readonly settings: ExaminationSettings,
  ) {
    this.lineups = lineupsOf(experiment, game, settings.timeout);
    this.trials = trialsOf(game, this.lineups, settings.seeds);
  }

  async run(): Promise<CheckResult> {
    const traces = await this.play(this.trials);
    this.noteFaults(traces);
    // A match that hangs, or takes its worker down, would do so again.
    const reached = traces.length === this.trials.length ? traces.length : traces.length - 1;
    const played = this.trials.slice(0, reached).filter((trial, index) => traces[index].record || !trial.probing);
    const kept = played.map((trial) => traces[this.trials.indexOf(trial)]);
    if (kept.some(({ record }) => record) && !this.findings.has('never-ends')) {
      this.checkEnding(kept);
      if (await this.checkRepeats(played, kept)) {
        if (!this.findings.has('never-ends')) await this.checkSeeds(played, kept);
        await this.checkFrames(played, kept);
      }
    }
    return this.result();
  }

  private async play(trials: readonly Trial[]): Promise<Trace[]> {
    const traces = await probe(this.experiment.game, trials, this.settings.signal);
    this.matches += traces.length;
    return traces;
  }

  private find(fault: Fault, trial?: Trial): void {
    if (this.findings.has(fault.kind)) return;
    this.findings.set(fault.kind, { ...fault, seed: trial?.seed, players: trial?.players.map(({ ai }) => ai) });
  }

  private findDifference(kind: keyof typeof DIFFERENCES, trial: Trial, { text, ...place }: Difference): void {
    const { lead, mend } = DIFFERENCES[kind];
    this.find({ kind, message: `${lead}: ${text}.`, mend, ...place }, trial);
  }

  private noteFaults(traces: readonly Trace[]): void {
    for (const [index, { faults }] of traces.entries()) {
      for (const fault of this.trials[index].probing ? [] : faults) this.find(fault, this.trials[index]);
    }
    this.examined.add('crash');
    const finished = this.trials.filter((_, index) => traces[index]?.record);
    if (finished.length === 0) return;
    this.examined.add('nan-metric');
    if (this.game.records) this.examined.add('undeclared-metric');
    if (!this.game.players?.mcts) return;
    this.examined.add('no-legal-action');
    if (finished.some(({ players }) => players.some(({ ai }) => ai === 'mcts'))) this.examined.add('shallow-copy');
  }

  private checkEnding(traces: readonly Trace[]): void {
    this.examined.add('never-ends');
    const records = traces.flatMap(({ record }) => record ?? []);
    if (!records.every(({ capped }) => capped)) return;
    this.find({
      kind: 'never-ends',
      message: `all ${records.length} matches were still undecided after turn ${this.lineups[0].turnLimit}.`,
      mend: 'See that the game can reach an outcome. If its matches are only long, raise --turn-limit.',
    });
  }

  /**
   * Plays the same matches in a fresh worker, backwards. If any differs, each order is played once more:
   * a game that repeats itself in the same order but not in another keeps something between matches.
   */
  private async checkRepeats(trials: readonly Trial[], forwards: readonly Trace[]): Promise<boolean> {
    this.examined.add('nondeterminism');
    const reversed = trials.toReversed();
    const backwards = await this.play(reversed);
    const byOrder = firstToDiffer(reversed, forwards.toReversed(), backwards);
    const byChance =
      byOrder &&
      (firstToDiffer(trials, forwards, await this.play(trials)) ??
        firstToDiffer(reversed, backwards, await this.play(reversed)));
    if (byChance) this.findDifference('nondeterminism', ...byChance);
    else {
      this.examined.add('state-leak');
      if (byOrder) this.findDifference('state-leak', ...byOrder);
    }
    return !byOrder;
  }

  private async checkSeeds(trials: readonly Trial[], traces: readonly Trace[]): Promise<void> {
    const [lineup] = this.lineups;
    const own = traces.filter((_, index) => trials[index].players === lineup.players && !trials[index].probing);
    if (own.length === 0 || own.some(({ record }) => !record)) return;
    this.examined.add('ignored-seed');
    const areAlike = (others: readonly Trace[]): boolean => others.every(({ digest }) => digest === own[0].digest);
    if (!areAlike(own) || !areAlike(await this.play(onSeeds(lineup, own.length + 1, SEEDS_TO_CONFIRM_SAMENESS))))
      return;
    const names = lineup.players.map(({ ai }) => ai).join(', ');
    this.find({
      kind: 'ignored-seed',
      message: `seeds 1 to ${own.length + SEEDS_TO_CONFIRM_SAMENESS} all gave the same game with players ${names}, so a batch would be one sample.`,
      mend: 'Draw chance from rng, or seed the engine with the seed of the match. In a game without chance, let the players draw lots.',
    });
  }

  private async checkFrames(trials: readonly Trial[], traces: readonly Trace[]): Promise<void> {
    this.examined.add('frame-effect');
    const index = traces.findIndex(({ record }) => record);
    const [watched] = await this.play([{ ...trials[index], watched: true }]);
    const difference = firstDifference(traces[index], watched);
    const fault = watched.record ? undefined : watched.faults.at(-1);
    if (fault) this.find({ ...fault, kind: 'frame-effect' }, trials[index]);
    else if (difference) this.findDifference('frame-effect', trials[index], difference);
  }

  private result(): CheckResult {
    const { game, findings, examined, matches } = this;
    const kinds = Object.keys(CHECKS) as FindingKind[];
    return {
      game: game.name,
      version: game.version,
      verdict: findings.size > 0 ? 'fail' : 'pass',
      matches,
      checks: kinds.map((kind) => ({
        kind,
        name: CHECKS[kind],
        verdict: findings.has(kind) ? 'fail' : examined.has(kind) ? 'pass' : 'skipped',
      })),
      findings: kinds.flatMap((kind) => findings.get(kind) ?? []),
    };
  }
}

function firstToDiffer(
  trials: readonly Trial[],
  earlier: readonly Trace[],
  later: readonly Trace[],
): [Trial, Difference] | undefined {
  const differences = later.flatMap((trace, index): [Trial, Difference][] => {
    const difference = firstDifference(earlier[index], trace);
    return difference ? [[trials[index], difference]] : [];
  });
  // A user can repeat a match with their own knobs, but not one with ours.
  return differences.find(([trial]) => !trial.probing) ?? differences[0];
}
