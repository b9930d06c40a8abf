import { html } from '../html/markup.ts';
import { make } from './dom.ts';

const GAP = 14;
const MARGIN = 6;
const tip = make(html`<div class="tooltip" role="tooltip" hidden></div>`);
let hasSubjectMoved = (): boolean => false;

/** Shows some text by the pointer, or hides it when there is none. */
export function showTooltip(at: MouseEvent, text: unknown): void {
  tip.hidden = typeof text !== 'string' || text === '';
  if (tip.hidden) return;
  const subject = at.target as Element;
  const shownAt = subject.getBoundingClientRect();
  hasSubjectMoved = () => {
    const { x, y } = subject.getBoundingClientRect();
    return x !== shownAt.x || y !== shownAt.y;
  };
  tip.textContent = text as string;
  // Nothing outside an open dialog can be seen above it.
  (document.querySelector('dialog[open]') ?? document.body).append(tip);
  const place = (start: number, size: number, room: number): string => {
    const wanted = start + GAP + size > room ? start - GAP - size : start + GAP;
    return `${Math.max(MARGIN, Math.min(wanted, room - size - MARGIN))}px`;
  };
  tip.style.left = place(at.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = place(at.clientY, tip.offsetHeight, innerHeight);
}

const holderOf = ({ target }: Event): HTMLElement | null =>
  target instanceof Element ? target.closest<HTMLElement>('[data-tip]') : null;

// A finger cannot hover, so a tap shows a tooltip, and the next touch hides it.
for (const type of ['pointermove', 'click'] as const) {
  addEventListener(type, (event) => holderOf(event) && showTooltip(event, holderOf(event)?.dataset.tip));
}
addEventListener('pointerout', (event) => holderOf(event) && tip.remove());
addEventListener('pointerdown', () => tip.remove(), { capture: true, passive: true });
// A scroll is reported a frame late, so it may have come before the tooltip.
addEventListener('scroll', () => hasSubjectMoved() && tip.remove(), { capture: true, passive: true });
