import { deflateSync } from 'node:zlib';
import type { TurnFrame } from '../../batch/match/trace.ts';
import { LAYERS, type Replay } from './payload.ts';

/** As base64, in which no text of a user's can end a script. */
export function pack(data: unknown): string {
  return deflateSync(JSON.stringify(data)).toString('base64');
}

function withoutRepeats(frames: readonly TurnFrame[]): unknown[] {
  const spelled = frames.map(({ frame }) => LAYERS.map((layer) => JSON.stringify(frame[layer])));
  return frames.map(({ turn, frame }, at) => {
    const same = LAYERS.filter((_, layer) => at > 0 && spelled[at][layer] === spelled[at - 1][layer]);
    return { turn, same, frame: { ...frame, ...Object.fromEntries(same.map((layer) => [layer, undefined])) } };
  });
}

/** Packs a replay, with every other frame dropped for as long as it takes to fit. */
export function packReplay({ detail, stride, frames }: Replay, mostBytes: number): string {
  const packed = pack({ detail, stride, frames: withoutRepeats(frames) });
  if (packed.length <= mostBytes || frames.length <= 2) return packed;
  const fewer = frames.filter((_, at) => at % 2 === 0 || at === frames.length - 1);
  return packReplay({ detail, stride: 2 * stride, frames: fewer }, mostBytes);
}
