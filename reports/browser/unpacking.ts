import { BLOCKS, type PackedReplay, type Replay } from '../html/payload.ts';

const blocks = new Map<string, Promise<unknown>>();

function inflate(id: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ''), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

export function unpack<Data>(id: string): Promise<Data> {
  if (!blocks.has(id)) blocks.set(id, inflate(id));
  return blocks.get(id) as Promise<Data>;
}

export async function unpackReplay(matchId: number): Promise<Replay> {
  const replay = await unpack<PackedReplay>(BLOCKS.replay(matchId));
  replay.frames.forEach(({ frame, same }, at) => {
    for (const layer of same) Object.assign(frame, { [layer]: replay.frames[at - 1].frame[layer] });
  });
  return replay;
}
