import type { Game } from '../../sim/core/game.ts';
import type { Knob } from '../../sim/core/knobs.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { describeDifference, firstDifference } from '../match/difference.ts';
import type { Trace } from '../match/trace.ts';
import { createJob, type Job, traceOf } from '../runner/job.ts';
import { Pool } from '../runner/pool/pool.ts';
import { ignoredData, knobsByFile, MOST_FILES_TRIED, withMoved } from './data.ts';
import { CHECKS, type CheckFinding, type CheckKind, type CheckResult, type Fault, faultsOf } from './results.ts';
import { secretsFaults } from './secrets.ts';
import { toDoOf } from './to-do.ts';
import { type Lineup, lineupsOf, onSeeds, type TestMatch, testMatchesOf } from './trials.ts';

/** So many that even a game which is one toss of a coin is not blamed by chance. */
const SEEDS_TO_CONFIRM_SAMENESS = 24;
const SEEDS_TO_AUDIT = 10;
const SEEDS_TO_MOVE_DATA = 3;

export interface ExaminationSettings {
  /** How many seeds each lineup plays. */
  seeds: number;
  /** Seconds that one match may take. */
  timeout: number;
  signal?: AbortSignal;
}

/** How each kind of difference between two plays of a match is introduced, and fixed. */
const DIFFERENCES = {
  nondeterminism: {
    lead: 'one match was played twice and differed',
    fix: 'Draw all chance from rng, or from the seed: not from Math.random, the clock, threads, hash order or files that an earlier match wrote.',
  },
  'state-leak': {
    lead: 'one match was played after different matches and differed',
    fix: 'Build all state anew for each match. Look for variables at the top of a module, a shared default object, a cache of knobs, or a stream that is seeded only once.',
  },
  'frame-effect': {
    lead: 'one match was played without frames, then with them, and differed',
    fix: 'Draw a frame without changing the state or using rng.',
  },
} as const;

/** Where two plays of one match first part, and a clause that says so. */
type Difference = Pick<Fault, 'turn' | 'seat' | 'metric'> & { text: string };

/** Undefined if the two are alike, or both failed. */
function compare(a: Trace, b: Trace): Difference | undefined {
  if (a.digest === b.digest) return undefined;
  const fault = a.fault ?? b.fault;
  if (fault) return { text: `it was played to its end once, and failed once (${fault.message.replace(/\.$/, '')})` };
  const found = a.record && b.record && firstDifference(a.record, b.record);
  if (!found) return { text: 'it recorded other turns or seats' };
  const { turn, seat, metric } = found;
  return { turn, seat, metric, text: `on turn ${turn}, ${describeDifference(found, 'then')}` };
}

/** A match that hangs, or takes its worker down, would do so again. */
const isStuck = (trace?: Trace): boolean => trace?.fault?.kind === 'never-ends' || trace?.fault?.kind === 'fatal';

/** Plays a game in ways that bring out its faults. */
export class Checker {
  private readonly findings = new Map<CheckKind, CheckFinding>();
  private readonly examined = new Set<CheckKind>();
  private readonly lineups: Lineup[];
  private readonly trials: TestMatch[];
  private readonly notes: string[] = [];
  private matches = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly game: Game,
    private readonly settings: ExaminationSettings,
  ) {
    this.lineups = lineupsOf(experiment, game);
    this.trials = testMatchesOf(game, this.lineups, settings.seeds);
  }

  async run(): Promise<CheckResult> {
    const traces = await this.play(this.trials);
    this.noteFaults(traces);
    const reached = isStuck(traces.at(-1)) ? traces.length - 1 : traces.length;
    const played = this.trials.slice(0, reached).filter((trial, index) => traces[index].record || !trial.probing);
    const kept = played.map((trial) => traces[this.trials.indexOf(trial)]);
    if (kept.some(({ record }) => record) && !this.findings.has('never-ends')) {
      this.checkEnding(kept);
      if (await this.checkRepeats(played, kept)) {
        if (!this.findings.has('never-ends')) await this.checkSeeds(played, kept);
        if (!this.findings.has('never-ends')) await this.checkData(played, kept);
        await this.checkFrames(played, kept);
        await this.checkSecrets(played.filter((trial, index) => kept[index].record && !trial.probing));
      }
    }
    return this.result(kept.some(({ record }) => record));
  }

  /** Plays trials one after another in a fresh worker, as far as the first that is stuck. */
  private async play(trials: readonly TestMatch[], mode: Job['mode'] = 'trace'): Promise<Trace[]> {
    const { timeout: matchTimeout, signal } = this.settings;
    const pool = new Pool(1);
    const playing: Promise<Trace>[] = [];
    try {
      for (const { seed, knobs, players, turnLimit } of trials) {
        const variants = [{ name: '', players, set: {} }];
        const experiment = { game: this.experiment.game, set: knobs, variants, turnLimit, matchTimeout };
        const job = createJob(experiment, this.game, [{ id: 0, variant: '', seed, rotation: 0 }], mode);
        const trace = await new Promise<Trace | undefined>((resolve, reject) => {
          playing.push(traceOf(pool, job, signal, () => resolve(undefined)));
          playing.at(-1)?.then(resolve, reject);
        });
        if (isStuck(trace)) break;
      }
      const traces = await Promise.all(playing);
      this.matches += traces.length;
      return traces.slice(0, traces.findIndex(isStuck) + 1 || undefined);
    } finally {
      await pool.close();
    }
  }

  private find(fault: Fault, trial?: TestMatch): void {
    if (this.findings.has(fault.kind)) return;
    this.findings.set(fault.kind, { ...fault, seed: trial?.seed, players: trial?.players.map(({ ai }) => ai) });
  }

  private findDifference(kind: keyof typeof DIFFERENCES, trial: TestMatch, { text, ...place }: Difference): void {
    const { lead, fix } = DIFFERENCES[kind];
    this.find({ kind, message: `${lead}: ${text}.`, mend: fix, ...place }, trial);
  }

  private noteFaults(traces: readonly Trace[]): void {
    for (const [index, trace] of traces.entries()) {
      for (const fault of this.trials[index].probing ? [] : faultsOf(trace)) this.find(fault, this.trials[index]);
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
  private async checkRepeats(trials: readonly TestMatch[], forwards: readonly Trace[]): Promise<boolean> {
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

  private async checkSeeds(trials: readonly TestMatch[], traces: readonly Trace[]): Promise<void> {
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

  private async checkData(trials: readonly TestMatch[], traces: readonly Trace[]): Promise<void> {
    const { kind } = this.experiment.game;
    const files = knobsByFile(this.game);
    const own = trials.filter((trial, index) => traces[index].record && !trial.probing).slice(0, SEEDS_TO_MOVE_DATA);
    if (kind === 'built-in' || files.size === 0) return;
    /** Undefined if the game accepts no such values. One that crashes or hangs on them has read them. */
    const isMovedBy = async (knobs: readonly Knob[]): Promise<boolean | undefined> => {
      let isMoved: boolean | undefined;
      for (const [at, probe] of withMoved(this.game, own, knobs).entries()) {
        if (probe) isMoved ||= (await this.play([probe]))[0].digest !== traces[trials.indexOf(own[at])].digest;
      }
      return isMoved;
    };
    const all = [...files.values()].flat();
    const isRead = await isMovedBy(all);
    if (isRead !== undefined) this.examined.add('ignored-data');
    if (isRead === false) await this.confirmIgnoredData(own, all);
    if (!isRead || files.size === 1) return;
    if (files.size > MOST_FILES_TRIED)
      this.notes.push(`The ${files.size} data files were tried together, not one by one.`);
    for (const [file, knobs] of files.size > MOST_FILES_TRIED ? [] : files) {
      if ((await isMovedBy(knobs)) === false)
        this.notes.push(
          `${file}: Doubling its numbers changed none of ${own.length} matches. If they matter, see that the game reads the copy of this file too.`,
        );
    }
  }

  /** A game that records little, such as only its winner, may take many matches and large changes to show them. */
  private async confirmIgnoredData(tried: readonly TestMatch[], knobs: readonly Knob[]): Promise<void> {
    const trials = onSeeds(tried[0], tried.length + 1, SEEDS_TO_CONFIRM_SAMENESS);
    const probes = withMoved(this.game, trials, knobs, 10);
    const before = await this.play(trials.filter((_, at) => probes[at]));
    const after = await this.play(probes.filter((probe) => probe !== undefined));
    if (before.every(({ digest }, at) => digest === after[at]?.digest))
      this.find(ignoredData(this.experiment.game.kind === 'process', tried.length + before.length));
  }

  private async checkFrames(trials: readonly TestMatch[], traces: readonly Trace[]): Promise<void> {
    this.examined.add('frame-effect');
    const index = traces.findIndex(({ record }) => record);
    const [watched] = await this.play([trials[index]], 'frames');
    const difference = compare(traces[index], watched);
    const fault = watched.fault && faultsOf(watched).at(-1);
    if (fault) this.find({ ...fault, kind: 'frame-effect' }, trials[index]);
    else if (difference) this.findDifference('frame-effect', trials[index], difference);
  }

  /** Only a game of rules has a state that can be tested. */
  private async checkSecrets(finished: readonly TestMatch[]): Promise<void> {
    if (!this.game.checkPlayers) return;
    const trials = finished.filter(({ seed }) => seed <= SEEDS_TO_AUDIT);
    const traces = await this.play(trials, 'audit');
    this.examined.add('hidden-information').add('pending-move');
    for (const [fault, index] of secretsFaults(traces))
      this.find(fault, index === undefined ? undefined : trials[index]);
  }

  private result(hasFinished: boolean): CheckResult {
    const { game, findings, examined, matches } = this;
    const kinds = Object.keys(CHECKS) as CheckKind[];
    const checks = kinds.map((kind): CheckResult['checks'][number] => ({
      kind,
      name: CHECKS[kind],
      verdict: findings.has(kind) ? 'fail' : examined.has(kind) ? 'pass' : 'skipped',
    }));
    const source = this.experiment.game;
    return {
      game: game.name,
      version: game.version,
      verdict: findings.size > 0 ? 'fail' : 'pass',
      matches,
      checks,
      findings: kinds.flatMap((kind) => findings.get(kind) ?? []),
      to_do: source.kind === 'process' ? toDoOf(source.settings, this.trials[0], hasFinished, checks) : [],
      notes: [...(game.data?.remarks ?? []), ...this.notes],
    };
  }
}

function firstToDiffer(
  trials: readonly TestMatch[],
  earlier: readonly Trace[],
  later: readonly Trace[],
): [TestMatch, Difference] | undefined {
  const differences = later.flatMap((trace, index): [TestMatch, Difference][] => {
    const difference = compare(earlier[index], trace);
    return difference ? [[trials[index], difference]] : [];
  });
  // A user can repeat a match with their own knobs, but not one with ours.
  return differences.find(([trial]) => !trial.probing) ?? differences[0];
}
