import type { Knob } from '../sim/core/knobs.ts';
import { loadNamedGame } from './named-game.ts';

export interface KnobOptions {
  /** Keeps the knobs whose name holds this text. */
  filter?: string;
  data?: string;
}

/** The knobs of a game, which is named as in `--game` or by an experiment file. */
export async function listKnobs(game: string, { filter = '', data }: KnobOptions = {}): Promise<Knob[]> {
  const loaded = await loadNamedGame(game, { data });
  return loaded.game.knobs.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
}
