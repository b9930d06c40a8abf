// Ablations and screens of made-up games, with the real draws, rounds and estimators.

import { studentCritical } from '../../analysis/statistics/distributions.ts';
import { clearAmong } from '../../analysis/statistics/effects.ts';
import { Rows } from '../../analysis/statistics/rows.ts';
import { type Ablation, AblationModel } from '../../analysis/studies/ablate.ts';
import { type Response, type ScreenedEffect, screener, screeningOf } from '../../analysis/studies/screen.ts';
import { planRound, roundEnds, suspectsAmong } from '../../analysis/studies/screen-rounds.ts';
import type { SeedRange, Statistic } from '../../batch/experiment/experiment.ts';
import { type AblationStudy, bansOf } from '../../batch/experiment/studies/ablate.ts';
import { type ScreenStudy, signsOf } from '../../batch/experiment/studies/screen.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Random } from '../../sim/core/random.ts';
import { gateOn, happens, length, MEAN, MEDIAN, SHARE, sampleOf, type Trial } from './made-up.ts';

const LIVE = [17, 230];
/** What a live knob adds to a game's length, whose deviation is 87, when it rises by a quarter. */
const LIVE_EFFECT = 10;
const KNOBS = 300;

/** Each repeat has seeds, and so draws, of its own. */
const seedsOf = (dice: Random, count: number): SeedRange => {
  const first = dice.int(1e9);
  return [first, first + count - 1];
};

/** @param worth What name 7 is worth. A seed's luck decides half of its games whatever is banned. */
function ablated(dice: Random, seeds: number, seats: number, worth = 0): Ablation[] {
  const names = Array.from({ length: 100 }, (_, name) => String(name));
  const study: AblationStudy = {
    kind: 'ablate',
    content: 'card',
    names,
    rate: 0.1,
    isShared: seats === 1 || undefined,
  };
  const model = new AblationModel(study, seats);
  const [first, last] = seedsOf(dice, seeds);
  for (let seed = first; seed <= last; seed++) {
    const luck = dice.float();
    const [drawn, mirrored] = [false, true].map((isMirrored) => {
      const losses = bansOf(study, seed, isMirrored, seats).map((banned) => (banned.includes(7) ? worth : 0));
      const all = losses.reduce((total, own) => total + own);
      let roll = happens(dice, 0.5) ? luck : dice.float();
      const winner = losses.findIndex((own) => {
        roll -= 1 / Math.max(2, seats) - own + (all - own) / Math.max(1, seats - 1);
        return roll < 0;
      });
      return { seed, winners: winner < 0 ? [] : [winner], isUnknown: false };
    });
    model.add(drawn, mirrored);
  }
  return model.results();
}

interface Screened {
  seeds: number;
  statistic: Statistic;
  /** A game's figure, given which way each knob has moved. */
  play(signs: (knob: number) => number): number;
  accepts?(set: KnobValues): boolean;
}

function screened(dice: Random, { seeds, statistic, play, accepts }: Screened): ScreenedEffect[] {
  const knobs = Array.from({ length: KNOBS }, (_, knob) => ({ name: String(knob), present: 4, low: 3, high: 5 }));
  let study: ScreenStudy = { kind: 'screen', knobs, by: 0.25, unmoved: [], rounds: [] };
  const [range, rows, played] = [seedsOf(dice, seeds), new Rows(), [] as number[]];
  let responses: Response[] = [];
  for (const lastSeed of roundEnds([range])) {
    const steps = planRound(study, [range], suspectsAmong(study, responses), accepts);
    let step = steps.next();
    while (!step.done) step = steps.next();
    study = step.value;
    for (let seed = range[0] + played.length; seed <= lastSeed; played.push(seed++)) {
      const signs = signsOf(study, seed);
      for (const way of [1, -1])
        rows.push({ seed, match: rows.size, value: play((knob) => way * signs[knob]), denominator: 1 });
    }
    responses = [screener(study, played)(gateOn(statistic), sampleOf(rows))];
  }
  return screeningOf(study, responses);
}

const clearKnobs = (effects: readonly ScreenedEffect[]): number[] =>
  effects.filter(({ clear }) => clear).map(({ knob }) => Number(knob));
const anyIdleIsClear = (effects: readonly ScreenedEffect[], live: number[] = []): boolean =>
  clearKnobs(effects).some((knob) => !live.includes(knob));
const lengthWith =
  (dice: Random, effect: number): Screened['play'] =>
  (signs) =>
    length(dice) + effect * (signs(LIVE[0]) - signs(LIVE[1]));

/** Each says whether a name or knob that does nothing was called clear. */
export const DRAWN_ALARMS: Record<string, Trial> = {
  'ablate, 100 names': (dice, seeds) => ablated(dice, 10 * seeds, 2).some(({ clear }) => clear),
  'ablate, at four seats': (dice, seeds) => ablated(dice, 5 * seeds, 4).some(({ clear }) => clear),
  'ablate, solo, beside a vital name': (dice, seeds) =>
    ablated(dice, 10 * seeds, 1, 0.4).some(({ clear, name }) => clear && name !== '7'),
  'screen, 300 knobs on a mean': (dice, seeds) =>
    anyIdleIsClear(screened(dice, { seeds: 5 * seeds, statistic: MEAN, play: () => length(dice) })),
  'screen, on a rare share': (dice, seeds) =>
    anyIdleIsClear(screened(dice, { seeds: 5 * seeds, statistic: SHARE, play: () => happens(dice, 0.05) })),
  'screen, on a median, beside two strong knobs': (dice, seeds) =>
    anyIdleIsClear(screened(dice, { seeds: 5 * seeds, statistic: MEDIAN, play: lengthWith(dice, 60) }), LIVE),
  'screen, where an idle knob may not pass a strong one'(dice, seeds) {
    const accepts = (set: KnobValues): boolean => !(set[LIVE[0]] === 5 && set[LIVE[0] + 1] === 3);
    return anyIdleIsClear(
      screened(dice, { seeds: 2 * seeds, statistic: MEAN, play: lengthWith(dice, 60), accepts }),
      LIVE,
    );
  },
};

/** A t test of each knob on pairs of its own. Only the live knobs need be played to know whether they are found. */
function oneAtATime(dice: Random, games: number): boolean {
  const pairs = Math.floor(games / 2 / KNOBS);
  return LIVE.every(() => {
    const changes = Array.from({ length: pairs }, () => 2 * LIVE_EFFECT + length(dice) - length(dice));
    const mean = changes.reduce((total, change) => total + change) / pairs;
    const variance = changes.reduce((total, change) => total + (change - mean) ** 2, 0) / (pairs - 1);
    return mean > studentCritical(clearAmong(KNOBS), pairs) * Math.sqrt(variance / pairs);
  });
}

/** Each says whether what was planted was found. */
export const DRAWN_POWER: Record<string, Trial> = {
  'ablate, one name in 100 worth 15 points, in 6,000 games': (dice) =>
    ablated(dice, 3000, 2, 0.15).some(({ clear, name }) => clear && name === '7'),
  'screen, two live knobs among 300, in 4,000 games'(dice) {
    const clear = clearKnobs(screened(dice, { seeds: 2000, statistic: MEAN, play: lengthWith(dice, LIVE_EFFECT) }));
    return LIVE.every((knob) => clear.includes(knob));
  },
  'the same, one knob at a time, in 40,000 games': (dice) => oneAtATime(dice, 40_000),
  'the same, in 800,000 games': (dice) => oneAtATime(dice, 800_000),
};
