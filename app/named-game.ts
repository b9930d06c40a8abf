import { type LoadedExperiment, loadExperiment, type Overrides } from '../batch/experiment/load.ts';

export const isExperimentFile = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

/** Loads a GAME argument: an experiment file, or else a game as `--game` names it, with its default experiment. */
export function loadNamedGame(name: string, overrides: Overrides): Promise<LoadedExperiment> {
  return isExperimentFile(name)
    ? loadExperiment(name, overrides)
    : loadExperiment(undefined, { ...overrides, game: name });
}
