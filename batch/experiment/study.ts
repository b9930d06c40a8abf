import type { Experiment, Gate } from './experiment.ts';
import type { Drawn, StudyKind } from './studies/kind.ts';
import * as listed from './studies/list.ts';

/** What results call the variants of a study that pools them. */
export const POOL = 'all';

export const STUDIES = { ...listed };

const kindOf = ({ study }: Pick<Experiment, 'study'>): StudyKind | undefined => study && STUDIES[study.kind];

export const explores = (experiment: Pick<Experiment, 'study'>): boolean => kindOf(experiment)?.explores === true;

export const isPooled = (experiment: Pick<Experiment, 'study'>): boolean => kindOf(experiment)?.pools === true;

export const drawsSettings = (experiment: Pick<Experiment, 'study'>): boolean => kindOf(experiment)?.draw !== undefined;

export const playsInRounds = (experiment: Pick<Experiment, 'study'>): boolean =>
  kindOf(experiment)?.playsInRounds === true;

/** What a study draws for one match, if it draws anything. */
export function drawnFor(
  experiment: Pick<Experiment, 'study' | 'variants'>,
  seed: number,
  variant: string,
): Drawn | undefined {
  const { study, variants } = experiment;
  // Under tune, each half is all of an experiment's own variants.
  const at = variants.findIndex(({ name }) => name === variant);
  return study && kindOf(experiment)?.draw?.(study, seed, 2 * at >= variants.length, variants[at]);
}

export function isBlocking(gate: Gate, experiment: Pick<Experiment, 'study'>): boolean {
  return gate.blocking && (gate.variant !== undefined || !explores(experiment));
}
