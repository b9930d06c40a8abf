import { loadExperiment } from '../batch/experiment/load.ts';
import type { Knob } from '../sim/core/knobs.ts';

export interface KnobOptions {
  /** Keeps the knobs whose name holds this text. */
  filter?: string;
  data?: string;
}

/** The knobs of a game, which is named as in `--game` or by an experiment file. */
export async function listKnobs(game: string, { filter = '', data }: KnobOptions = {}): Promise<Knob[]> {
  const isExperiment = /\.(ya?ml|json)$/i.test(game);
  const loaded = await (isExperiment ? loadExperiment(game, { data }) : loadExperiment(undefined, { game, data }));
  return loaded.game.knobs.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
}
