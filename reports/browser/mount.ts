import { box } from './dom.ts';

/** Builds a view. It may add to the controls beside its section's title. */
export type ViewMaker = (controls: HTMLElement) => HTMLElement | Promise<HTMLElement>;

/** Fills the place of this name, if the page has one, or fills it afresh. */
export async function mount(name: string, makeView: ViewMaker): Promise<void> {
  const place = document.querySelector(`[data-view="${name}"]`);
  if (!place) return;
  const controls = box('controls');
  const header = place.closest('section')?.querySelector('header');
  place.replaceChildren(await makeView(controls));
  header?.querySelector('[data-own]')?.remove();
  controls.dataset.own = '';
  header?.append(controls);
  place.removeAttribute('aria-busy');
}
