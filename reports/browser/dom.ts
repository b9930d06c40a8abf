import { type Content, html, type Markup } from '../html/markup.ts';
import { fitLabels } from './labels.ts';

/** The element that some markup spells. */
export function make<Made extends Element = HTMLElement>(markup: Markup): Made {
  const template = document.createElement('template');
  template.innerHTML = markup.text;
  return template.content.firstElementChild as Made;
}

export function fill(element: Element, content: Content): void {
  element.innerHTML = html`${content}`.text;
}

export function find<Found extends Element = HTMLElement>(within: ParentNode, selector: string): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Handles clicks on whatever matches a selector, now or later. */
export function onClick(within: Element, selector: string, handle: (target: HTMLElement) => void): void {
  within.addEventListener('click', ({ target }) => {
    const clicked = (target as Element).closest<HTMLElement>(selector);
    if (clicked) handle(clicked);
  });
}

/** A labelled drop-down list, which reports the position of the choice. */
export function chooser(
  label: string,
  choices: readonly string[],
  choose: (position: number) => void,
  chosen = 0,
  room = Math.min(460, innerWidth / 2),
): HTMLElement {
  const labels = fitLabels(choices, room);
  const control = make(html`<label class="control"><span>${label}</span>
    <select aria-label="${label}">${choices.map((choice, at) => html`<option value="${choice}" title="${choice}">${labels[at]}</option>`)}</select></label>`);
  const select = find<HTMLSelectElement>(control, 'select');
  select.selectedIndex = chosen;
  select.addEventListener('change', () => choose(select.selectedIndex));
  return control;
}

/** A container of this class, with these children. */
export function box(kind: string, ...children: (Element | false | undefined)[]): HTMLElement {
  const element = make(html`<div class="${kind}"></div>`);
  element.append(...children.filter((child) => child instanceof Element));
  return element;
}

/**
 * Fills a container with the first `most` items. If there are more, it says so and offers them.
 * @param what The items in the plural, and their order.
 */
export function fillInSteps<Item>(
  container: HTMLElement,
  items: readonly Item[],
  most: number,
  what: string,
  draw: (item: Item) => Element,
): void {
  const more = make(html`<p class="rest"><span role="status"></span><button type="button">Show more</button></p>`);
  let shown = 0;
  const step = (): void => {
    more.before(...items.slice(shown, shown + most).map(draw));
    shown += most;
    find(more, 'span').textContent = `Showing ${shown} of ${items.length} ${what}.`;
    if (shown >= items.length) more.remove();
  };
  container.replaceChildren(more);
  onClick(more, 'button', step);
  step();
}
