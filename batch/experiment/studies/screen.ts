// A screening design: each seed moves many random knobs up or down, and is played again with every move reversed.
import { z } from 'zod';
import { suggestName } from '../../../sim/core/input-error.ts';
import type { Knob, KnobValue, KnobValues } from '../../../sim/core/knobs.ts';
import { Random } from '../../../sim/core/random.ts';
import { matchKnobs } from '../knob-settings.ts';
import { LIMITS } from '../limits.ts';
import { DRAWN_STUDY, defineStudy, mirroredVariants, type StudyContext, type StudyPlan } from './kind.ts';

export interface ScreenedKnob {
  name: string;
  present: KnobValue;
  low: KnobValue;
  high: KnobValue;
}

/** A knob's position, for a move up, or its complement `~position` for a move down. */
export type Move = number;

/** It is planned from the games of the rounds before it, and stored before it is played. */
export interface ScreenRound {
  /** It has the seeds up to this one that no earlier round has. */
  lastSeed: number;
  /** The knobs that it moves on every seed. */
  suspects: number[];
  /** The moves that the game refuses even alone. Their knobs stay where they are instead. */
  stuck: Move[];
  /** Moves that the game refuses together, each from the seed on which that was found. */
  conflicts: { fromSeed: number; moves: Move[] }[];
}

export interface ScreenStudy {
  kind: 'screen';
  knobs: ScreenedKnob[];
  /** The share of its value by which each knob moves. Left out when they move over their ranges, as under `tune`. */
  by?: number;
  /** By default, all. */
  gates?: string[];
  /** The knobs that its patterns match, but that no share can move. */
  unmoved: string[];
  rounds: ScreenRound[];
}

declare module '../experiment.ts' {
  interface Studies {
    screen: ScreenStudy;
  }
}

const USUAL_BY = 0.25;
/** The share of the knobs that a seed moves: in the first round, and beside the suspects in later ones. */
const MOVED = { first: 0.5, later: 0.25 };

const names = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)], {
  error: 'must be a name, or a list of them',
});

const schema = z
  .strictObject({
    knobs: names.describe("Knobs, in which * stands for any text, as in 'units.*'."),
    by: z
      .number()
      .positive()
      .max(1)
      .optional()
      .describe('The share of its value by which a knob moves. By default, 0.25.'),
    gates: names.optional().describe('The gates to screen for. By default, all.'),
  })
  .describe('Move random knobs up and down, to find which knob moves which gate.');

/** A knob's values below and above its own, by a share of it and at least one step. Undefined if no share moves it. */
export function movedByShare(knob: Knob, present: KnobValue, by: number): [number, number] | undefined {
  if (typeof present === 'boolean' || present === 0) return undefined;
  const step = knob.step ?? (knob.integer ? 1 : 0);
  const distance = step ? step * Math.max(1, Math.round(Math.abs(present * by) / step)) : Math.abs(present * by);
  const [low, high] = [
    Math.max(knob.min ?? -Infinity, present - distance),
    Math.min(knob.max ?? Infinity, present + distance),
  ];
  return low < high ? [Number(low.toPrecision(12)), Number(high.toPrecision(12))] : undefined;
}

function checkGates({ source, gates: known }: StudyContext, gates: readonly string[]): void {
  const stray = gates.findIndex((gate) => !known.includes(gate));
  if (stray >= 0)
    throw source.fault(
      ['screen', 'gates', stray],
      `there is no gate "${gates[stray]}". ${suggestName(gates[stray], known)}`,
    );
}

function plan(
  { knobs: patterns, by = USUAL_BY, gates: given }: z.output<typeof schema>,
  context: StudyContext,
): StudyPlan {
  const { source, players, game, set } = context;
  const gates = given === undefined ? undefined : [given].flat();
  checkGates(context, gates ?? []);
  const matched = new Set(
    [patterns].flat().flatMap((pattern, at) => matchKnobs(source, ['screen', 'knobs', at], pattern, game)),
  );
  const [knobs, unmoved] = [[] as ScreenedKnob[], [] as string[]];
  for (const knob of matched) {
    const present = set[knob.name] ?? knob.default;
    const [low, high] = typeof present === 'boolean' ? [false, true] : (movedByShare(knob, present, by) ?? []);
    if (low === undefined || high === undefined) unmoved.push(knob.name);
    else knobs.push({ name: knob.name, present, low, high });
  }
  if (knobs.length === 0) {
    throw source.fault(
      ['screen', 'knobs'],
      'each of these knobs is 0 or fixed, so no share of it moves it. Set them first, or use levers.',
    );
  }
  if (knobs.length > LIMITS.screenedKnobs) {
    throw source.fault(
      ['screen', 'knobs'],
      `this matches ${knobs.length} knobs, and the limit is ${LIMITS.screenedKnobs}. Narrow the patterns.`,
    );
  }
  return { variants: mirroredVariants(players), study: { kind: 'screen', knobs, by, gates, unmoved, rounds: [] } };
}

/** By knob, 1 if a seed moves it up, -1 if down, and otherwise 0. */
export function signsOf({ knobs, rounds }: ScreenStudy, seed: number): Int8Array {
  const [signs, round] = [new Int8Array(knobs.length), rounds.findIndex(({ lastSeed }) => seed <= lastSeed)];
  if (round < 0) return signs;
  const random = new Random(seed, 'screen');
  const share = round === 0 ? MOVED.first : MOVED.later;
  for (let knob = 0; knob < signs.length; knob++)
    signs[knob] = (random.bits() < 0 ? -1 : 1) * Number(random.float() < share);
  for (const knob of rounds[round].suspects) signs[knob] ||= random.bits() < 0 ? -1 : 1;
  for (const { fromSeed, moves } of rounds.flatMap(({ conflicts }) => conflicts)) {
    const agreement = moves.reduce((total, move) => total + (move < 0 ? -signs[~move] : signs[move]), 0);
    // One knob gives way, and which one goes by the seed.
    const yielding = moves[seed % moves.length];
    if (seed >= fromSeed && Math.abs(agreement) === moves.length) signs[yielding < 0 ? ~yielding : yielding] = 0;
  }
  return signs;
}

export function movesOf(signs: Int8Array, isMirrored: boolean): Move[] {
  const moves: Move[] = [];
  for (const [knob, sign] of signs.entries()) if (sign !== 0) moves.push(sign > 0 === isMirrored ? ~knob : knob);
  return moves;
}

export function settingOf(study: ScreenStudy, given: readonly Move[]): KnobValues {
  const stuck = new Set(study.rounds[0]?.stuck);
  const moves = given.filter((move) => !stuck.has(move));
  const entryOf = (move: Move): [string, KnobValue] => {
    const { name, low, high } = study.knobs[move < 0 ? ~move : move];
    return [name, move < 0 ? low : high];
  };
  return Object.fromEntries(moves.map(entryOf));
}

export const screen = defineStudy({
  schema,
  plan,
  ...DRAWN_STUDY,
  playsInRounds: true,
  draw(study: ScreenStudy, seed, isMirrored, { set: own }) {
    const set = settingOf(study, movesOf(signsOf(study, seed), isMirrored));
    // Under tune, a variant's own values go over those that are tried.
    return { set: study.by === undefined ? { ...set, ...own } : set };
  },
});
