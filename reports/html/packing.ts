import { deflateSync } from 'node:zlib';
import type { Still } from '../../batch/replay/frames.ts';
import { type Film, LAYERS } from './payload.ts';

/** As base64, in which no text of a user's can end a script. */
export function pack(data: unknown): string {
  return deflateSync(JSON.stringify(data)).toString('base64');
}

function withoutRepeats(stills: readonly Still[]): unknown[] {
  const spelled = stills.map(({ frame }) => LAYERS.map((layer) => JSON.stringify(frame[layer])));
  return stills.map(({ turn, frame }, at) => {
    const same = LAYERS.filter((_, layer) => at > 0 && spelled[at][layer] === spelled[at - 1][layer]);
    return { turn, same, frame: { ...frame, ...Object.fromEntries(same.map((layer) => [layer, undefined])) } };
  });
}

/** Packs a replay, with every other frame dropped for as long as it takes to fit. */
export function packFilm({ story, stride, stills }: Film, mostBytes: number): string {
  const packed = pack({ story, stride, stills: withoutRepeats(stills) });
  if (packed.length <= mostBytes || stills.length <= 2) return packed;
  const fewer = stills.filter((_, at) => at % 2 === 0 || at === stills.length - 1);
  return packFilm({ story, stride: 2 * stride, stills: fewer }, mostBytes);
}
