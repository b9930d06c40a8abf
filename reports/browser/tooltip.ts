import { html } from '../html/markup.ts';
import { make } from './dom.ts';

const GAP = 14;
const tip = make(html`<div class="tooltip" hidden></div>`);

/** Shows some text by the pointer, or hides it when there is none. */
export function showTooltip(event: MouseEvent | null, text: unknown): void {
  tip.hidden = !event || typeof text !== 'string' || text === '';
  if (!event || tip.hidden) return;
  tip.textContent = text as string;
  // Nothing outside an open dialog can be seen above it.
  (document.querySelector('dialog[open]') ?? document.body).append(tip);
  const place = (at: number, size: number, room: number): string =>
    `${Math.max(0, at + GAP + size > room ? at - GAP - size : at + GAP)}px`;
  tip.style.left = place(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = place(event.clientY, tip.offsetHeight, innerHeight);
}

addEventListener('scroll', () => tip.remove(), { capture: true, passive: true });
