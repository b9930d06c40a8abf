import { type LoadedExperiment, loadExperiment, type Overrides } from '../batch/experiment/load.ts';

/** Loads a GAME argument: an experiment file, or else a game as `--game` names it, with its default experiment. */
export function loadNamedGame(name: string, overrides: Overrides): Promise<LoadedExperiment> {
  const isExperiment = /\.(ya?ml|json)$/i.test(name);
  return isExperiment ? loadExperiment(name, overrides) : loadExperiment(undefined, { ...overrides, game: name });
}
