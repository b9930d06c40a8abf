import type { Dashboard, VariantView } from '../../analysis/dashboard/data.ts';
import { BLOCKS, type Payload } from '../html/payload.ts';
import { chooser, find } from './dom.ts';
import { mount } from './mount.ts';
import { unpack } from './unpacking.ts';
import { linkMatches } from './viewer/match-dialog.ts';
import { historyView } from './views/history.ts';
import { matchesView } from './views/matches.ts';
import { distributionsView, outcomesView } from './views/outcomes.ts';
import { placesView } from './views/places.ts';
import { replaysView } from './views/replays.ts';
import { stagesView } from './views/stages.ts';
import { turnsView } from './views/turns.ts';

type Charted = NonNullable<Payload['dashboard']>;

/** The sections that show one variant at a time. Each has a list to choose it from, and all follow any of them. */
function mountVariantViews({ variants, result }: Charted): void {
  const views: Record<string, (variant: VariantView, controls: HTMLElement) => HTMLElement> = {
    outcomes: (variant) => outcomesView(variant, result),
    turns: turnsView,
    distributions: distributionsView,
    places: placesView,
  };
  const choosers: HTMLElement[] = [];
  const show = (position: number): void => {
    for (const control of choosers) find<HTMLSelectElement>(control, 'select').selectedIndex = position;
    for (const [name, view] of Object.entries(views))
      void mount(name, (controls) => view(variants[position], controls));
  };
  for (const name of variants.length > 1 ? Object.keys(views) : []) {
    const control = chooser(
      'Variant',
      variants.map((variant) => variant.name),
      show,
    );
    choosers.push(control);
    document.querySelector(`#${name} > header`)?.append(control);
  }
  show(0);
}

export function mountDashboard(dashboard: Charted, replays: Payload['replays']): void {
  const withReplay = new Set(replays.map(({ line }) => line.id));
  linkMatches(dashboard, withReplay);
  const { stages } = dashboard;
  if (stages) void mount('stages', (controls) => stagesView(stages, controls));
  mountVariantViews(dashboard);
  void mount('replays', () => replaysView(replays));
  void mount('history', () => historyView(dashboard.history));
  void mount('matches', async (controls) => {
    const charted = Object.keys(await unpack<Dashboard['details']>(BLOCKS.details)).map(Number);
    return matchesView(dashboard.matches, withReplay, new Set(charted), controls);
  });
}
