import { html } from '../../html/markup.ts';
import { icon } from '../../html/parts.ts';
import type { Payload } from '../../html/payload.ts';
import { describeMatch } from '../../replay-wording.ts';
import { box, find, make } from '../dom.ts';
import { unpackFilm } from '../unpacking.ts';
import { Board } from '../viewer/board.ts';
import { describeEnding } from '../viewer/viewer.ts';

/** Late enough to show how the game went, and early enough that both sides are still there. */
const POSTER_MOMENT = 0.75;

export async function replaysView(replays: Payload['replays']): Promise<HTMLElement> {
  const cards = replays.map(async ({ line, why }) => {
    const card = make(html`<button type="button" class="card poster" data-match="${line.id}">
      <span class="picture"></span>
      <span class="words"><strong>${describeMatch(line)}</strong><span>${why}.</span><span>${describeEnding(line)}</span>
      <span class="watch">${icon('play')}Watch</span></span>
    </button>`);
    const { stills } = await unpackFilm(line.id);
    const board = new Board();
    find(card, '.picture').append(board.canvas);
    board.show({ ...stills[Math.floor(stills.length * POSTER_MOMENT)].frame, marks: [] });
    return card;
  });
  return box('columns', ...(await Promise.all(cards)));
}
