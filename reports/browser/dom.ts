import { type Content, html, type Markup } from '../html/markup.ts';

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
): HTMLElement {
  const control = make(html`<label class="control"><span>${label}</span>
    <select aria-label="${label}">${choices.map((choice) => html`<option>${choice}</option>`)}</select></label>`);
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
