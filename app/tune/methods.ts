// The ways to a setting: a search of a few knobs, that after a screen of many, and the balancing of a roster.
import { listed } from '../../analysis/findings/phrases.ts';
import type { JudgedSample } from '../../analysis/gates/measurement.ts';
import type { BatchVerdict } from '../../analysis/results.ts';
import { screener, screeningOf } from '../../analysis/studies/screen.ts';
import { planRound, roundEnds, suspectsAmong } from '../../analysis/studies/screen-rounds.ts';
import { guardObservations } from '../../analysis/tune/guards.ts';
import { Ledger } from '../../analysis/tune/ledger.ts';
import { chooseKnobs, screenedKnob } from '../../analysis/tune/narrowing.ts';
import { observationsOf, unprovenGates } from '../../analysis/tune/observations.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { figuresByGroup, PROBES, probeOf, RosterModel } from '../../analysis/tune/roster.ts';
import type { Point } from '../../analysis/tune/space.ts';
import { Tuner } from '../../analysis/tune/tuner.ts';
import { type Ruling, ruleOnRoster, ruleOnTuning } from '../../analysis/tune/verdict.ts';
import { acceptsKnobs } from '../../batch/experiment/load.ts';
import type { ScreenStudy } from '../../batch/experiment/studies/screen.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { stepThrough } from '../screen-rounds.ts';
import { narrowed, type Problem } from './problem.ts';
import type { Rounds } from './rounds.ts';

/** Shares of the budget. */
const SCREENING = { present: 0.03, screen: 0.37 };
const ROSTER = { probe: 0.08, rounds: 5, leastSeeds: 2 };
const MOST_NAMED = 4;

/** A way to a setting. It can say how far it has come at any time, since a crash may end it. */
export interface Method {
  run(rounds: Rounds): Promise<void>;
  describe(): Pick<TuneResult, 'set' | 'knobs' | 'path' | 'candidates' | 'screening' | 'notes'>;
  confirmationSeeds(rounds: Rounds): number;
  rule(confirmed: BatchVerdict, samples: JudgedSample[][]): Ruling;
}

function knobsOf({ tuning, space }: Problem, set: KnobValues): TuneResult['knobs'] {
  return tuning.knobs.map(({ name, low, high, group }, at) => {
    const from = space.axes[at].current;
    return { name, group, from, to: set[name] ?? from, range: [low, high] };
  });
}

function search(problem: Problem): Method {
  const tuner = new Tuner(problem.gates, problem.space, problem.allowance);
  let before = 0;
  return {
    async run(rounds) {
      before = rounds.games;
      for (let round = tuner.nextRound(); round; round = tuner.nextRound()) {
        tuner.record(
          round,
          await rounds.play(
            round.points.map((point) => problem.space.setOf(point)),
            round.seeds,
          ),
        );
      }
      if (tuner.path.length > 0) return;
      throw new InputError(
        `${problem.tuning.place}: ${problem.game.name} refuses every setting in these ranges. Move them.`,
      );
    },
    describe() {
      const set = tuner.path.at(-1)?.set ?? problem.space.setOf(problem.space.start);
      const path = tuner.path.map((round) => ({ ...round, games: before + round.games }));
      return { set, knobs: knobsOf(problem, set), path, candidates: tuner.describeCandidates(), notes: [] };
    },
    confirmationSeeds: () => tuner.confirmationSeeds(),
    rule: (confirmed, samples) => ruleOnTuning(tuner.search, confirmed, tuner.recordConfirmation(samples)),
  };
}

/** Plays the present values, to learn which gates miss and which way, and then a screen of all the knobs. */
async function screenKnobs({ experiment, game, gates, space, allowance }: Problem, rounds: Rounds) {
  const ledger = new Ledger(gates);
  const [own, pairs] = [SCREENING.present, SCREENING.screen / 2].map((share) =>
    Math.ceil(share * allowance.totalPlays),
  );
  ledger.add(space.present, (await rounds.play([{}], own)).samples);

  const [range, drawn] = [
    rounds.unusedSeeds(pairs),
    new Ledger(gates.map((gate) => ({ ...gate, content: undefined }))),
  ];
  let study: ScreenStudy = { kind: 'screen', knobs: space.axes.map(screenedKnob), unmoved: [], rounds: [] };
  let responses: Parameters<typeof chooseKnobs>[1] = [];
  for (const lastSeed of roundEnds([range])) {
    const accepts = game.checkSetup && ((set: KnobValues): boolean => acceptsKnobs(experiment, game, set));
    study = await stepThrough(
      planRound(study, [range], suspectsAmong(study, responses), accepts),
      rounds.controls.signal,
    );
    drawn.add([], (await rounds.play([{}, {}], lastSeed - rounds.nextSeed + 1, study)).samples);
    const seeds = Array.from({ length: lastSeed - range[0] + 1 }, (_, at) => range[0] + at);
    const screen = screener(study, seeds);
    responses = drawn
      .samplesOf([])
      .filter((_, at) => !gates[at].content && gates[at].statistic.kind !== 'distinct')
      .flatMap(({ gate, samples }) => samples.map((sample) => ({ ...screen(gate, sample), variant: sample.variant })));
  }
  const chosen = chooseKnobs(space.axes, responses, observationsOf(ledger.samplesOf(space.present), allowance));
  const names = chosen.map((knob) => space.axes[knob].name);
  return {
    chosen,
    screening: screeningOf(study, responses).filter(({ knob, clear }) => clear || names.includes(knob)),
  };
}

function screenedSearch(problem: Problem): Method {
  let inner: Method | undefined;
  let [screening, notes]: [TuneResult['screening'], string[]] = [undefined, []];
  return {
    async run(rounds) {
      const found = await screenKnobs(problem, rounds);
      const few = narrowed(problem, found.chosen, rounds);
      const names = listed(
        few.tuning.knobs.map(({ name }) => name),
        MOST_NAMED,
      );
      [screening, notes] = [
        found.screening,
        [`Of ${problem.tuning.knobs.length.toLocaleString('en-US')} knobs, a screen chose to search ${names}.`],
      ];
      inner = search(few);
      await inner.run(rounds);
    },
    describe: () => ({ ...(inner?.describe() ?? { set: {}, knobs: [], path: [], candidates: [] }), screening, notes }),
    confirmationSeeds: (rounds) => (inner as Method).confirmationSeeds(rounds),
    rule(confirmed, samples) {
      const ruling = (inner as Method).rule(confirmed, samples);
      if (ruling.verdict !== 'fail') return ruling;
      // What is out of reach of a few knobs may not be so of the rest.
      const advice = 'Other knobs may do the rest. Set these values, and tune again from them.';
      return { ...ruling, conflicts: [], notes: [...ruling.notes, advice] };
    },
  };
}

function roster(problem: Problem): Method {
  const { gates, space, allowance, tuning, game, experiment } = problem;
  const groups = tuning.knobs.map(({ group }) => group as string);
  const [probed, notes] = [new Ledger(gates), [] as string[]];
  let [model, gateAt]: [RosterModel | undefined, number] = [undefined, -1];

  const play = async (rounds: Rounds, points: readonly Point[], seeds: number, isProbe = false): Promise<void> => {
    const { samples, ownerOf } = await rounds.play(
      points.map((point) => space.setOf(point)),
      seeds,
    );
    if (isProbe) probed.add([], samples);
    for (const [at, point] of points.entries()) {
      const own = new Ledger(gates);
      own.add(point, samples, (row) => ownerOf(row) === at);
      const byGate = own.samplesOf(point).map(figuresByGroup);
      if (gateAt < 0) gateAt = gateOfRoster(problem, byGate);
      const { content } = gates[gateAt];
      const isContest = !game.cooperative && experiment.variants[0].players.length > 1;
      model ??= new RosterModel(
        space,
        gates[gateAt],
        groups,
        isContest && (content ? content.statistic !== 'pick_rate' : samples[gateAt][0].uses?.winner === true),
      );
      model.record(point, byGate[gateAt]);
    }
  };
  const changes = (): KnobValues =>
    Object.fromEntries(
      Object.entries(space.setOf(model?.point ?? space.present)).filter(
        ([, value], at) => value !== space.axes[at].current,
      ),
    );

  return {
    async run(rounds) {
      const probeSeeds = Math.floor(ROSTER.probe * allowance.totalPlays);
      for (const size of PROBES) {
        if (model?.isSlopeSure) break;
        await play(rounds, probeOf(space, size), probeSeeds, true);
        model?.learnSlope();
      }
      if (!model?.hasSlope) {
        notes.push(
          `These knobs do not move "${gates[gateAt].name}" beyond luck, so none was changed. Raise max_games, or widen their range.`,
        );
        return;
      }
      const left = allowance.searchPlays - rounds.games / allowance.gamesPerSeed;
      const count = Math.min(ROSTER.rounds, Math.floor(left / ROSTER.leastSeeds));
      for (let round = 0; round < count; round++) await play(rounds, [model.step()], Math.floor(left / count));
      model.step();
    },
    describe: () => ({ set: changes(), knobs: knobsOf(problem, changes()), path: [], candidates: [], notes }),
    confirmationSeeds: (rounds) =>
      allowance.isSizeFixed ? allowance.ownSeeds : allowance.totalPlays - rounds.games / allowance.gamesPerSeed,
    rule(confirmed, samples) {
      const fresh = new Ledger(gates);
      fresh.add([], samples);
      const overall = guardObservations(fresh.samplesOf([]), probed.samplesOf([]));
      return ruleOnRoster(confirmed, { overall, unproven: unprovenGates(fresh.samplesOf([]), allowance) });
    },
  };
}

/** The position of the gate with most of the knobs' names among its groups. */
function gateOfRoster({ tuning, gates }: Problem, byGate: readonly ReadonlyMap<string, unknown>[]): number {
  const counts = byGate.map((figures) => tuning.knobs.filter(({ group }) => figures.has(group as string)).length);
  if (Math.max(...counts) > 0) return counts.indexOf(Math.max(...counts));
  const [wanted, found] = [
    tuning.knobs.map(({ group }) => `"${group}"`),
    byGate.flatMap((figures) => [...figures.keys()].map((group) => `"${group}"`)),
  ];
  throw new InputError(
    `${tuning.place}: {name} stands for ${listed(wanted, MOST_NAMED)}, but the groups of ${gates.length === 1 ? 'the gate' : 'the gates'} are ${listed(found, MOST_NAMED) || 'not seen'}. Name each knob for its group.`,
  );
}

export function methodOf(problem: Problem): Method {
  return { roster, screened: screenedSearch, search }[problem.tuning.method ?? 'search'](problem);
}
