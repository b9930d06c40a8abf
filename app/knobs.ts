import type { Knob } from '../sim/core/knobs.ts';
import { loadNamedGame } from './named-game.ts';

export interface KnobOptions {
  /** Keeps the knobs whose name holds this text. */
  filter?: string;
  data?: string;
  /** Told what in the data files has no knob, or a name that may surprise. */
  onWarning?(message: string): void;
}

/** The knobs of a game, which is named as in `--game` or by an experiment file. */
export async function listKnobs(game: string, { filter = '', data, onWarning }: KnobOptions = {}): Promise<Knob[]> {
  const loaded = await loadNamedGame(game, { data });
  for (const remark of loaded.game.data?.remarks ?? []) onWarning?.(remark);
  return loaded.game.knobs.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
}
