import { html } from '../../html/markup.ts';
import { icon } from '../../html/parts.ts';
import type { Payload } from '../../html/payload.ts';
import { describeMatch } from '../../replay-wording.ts';
import { box, find, make } from '../dom.ts';

import { Board } from '../viewer/board.ts';
import { describeEnding } from '../viewer/viewer.ts';

export function replaysView(replays: Payload['replays']): HTMLElement {
  const cards = replays.map(({ line, why, poster }) => {
    const card = make(html`<button type="button" class="card poster" data-match="${line.id}">
      <span class="picture"></span>
      <span class="poster-text"><strong>${describeMatch(line)}</strong><span>${why}.</span><span>${describeEnding(line)}</span>
      <span class="watch">${icon('play')}Watch</span></span>
    </button>`);

    const board = new Board();
    find(card, '.picture').append(board.canvas);
    if (poster) board.show({ ...poster, marks: [] });
    return card;
  });
  return box('columns', ...cards);
}
