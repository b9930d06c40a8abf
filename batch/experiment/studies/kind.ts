import type { z } from 'zod';
import type { Game } from '../../../sim/core/game.ts';
import type { KnobValues } from '../../../sim/core/knobs.ts';
import type { Field, Player, Study, Variant } from '../experiment.ts';
import type { Source } from '../source.ts';

export interface StudyContext {
  source: Source;
  /** The file's own, by seat. */
  players: Player[];
  game: Game;
  /** The file's own knob values, and its gates' names. */
  set: KnobValues;
  gates: string[];
  /** The most variants that it may make. */
  room: number;
}

export interface StudyPlan {
  variants: Variant[];
  /** Stored with the batch, for the study's analysis. */
  study?: Study;
  shuffledField?: Field;
}

/** A key of an experiment file that says what to play. */
export interface StudyKind<Schema extends z.ZodType = z.ZodType> {
  schema: Schema;
  plan(given: z.output<Schema>, context: StudyContext): StudyPlan;
  /** Some of its variants are expected to fail, so only a gate that names one can block. */
  explores?: true;
  /** Gates judge all its variants together. */
  pools?: true;
  rotatesSeats?: true;
  /** For a study of mirrored variants: what it draws for one of a seed's matches. */
  draw?(study: Study, seed: number, isMirrored: boolean, variant: Variant): Drawn;
  /** Each round is planned from the games before it. */
  playsInRounds?: true;
}

/** What one match has beyond its variant. */
export interface Drawn {
  set?: KnobValues;
  /** By seat, the names of this kind of content that it may not use. */
  bannedKind?: string;
  banned?: string[][];
}

/** A study that draws a setting for each seed plays it twice, the second time turned round, so that luck cancels. */
export const DRAWN_STUDY = { explores: true, pools: true } as const;

export const mirroredVariants = (players: Player[]): Variant[] =>
  ['drawn', 'mirrored'].map((name) => ({ name, players, set: {} }));

export const defineStudy = <Schema extends z.ZodType>(kind: StudyKind<Schema>): StudyKind<Schema> => kind;
