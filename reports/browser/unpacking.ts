import { BLOCKS, type Film, type PackedFilm } from '../html/payload.ts';

const blocks = new Map<string, Promise<unknown>>();

function inflate(id: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ''), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

export function unpack<Data>(id: string): Promise<Data> {
  if (!blocks.has(id)) blocks.set(id, inflate(id));
  return blocks.get(id) as Promise<Data>;
}

export async function unpackFilm(matchId: number): Promise<Film> {
  const film = await unpack<PackedFilm>(BLOCKS.film(matchId));
  film.stills.forEach(({ frame, same }, at) => {
    for (const layer of same) Object.assign(frame, { [layer]: film.stills[at - 1].frame[layer] });
  });
  return film;
}
