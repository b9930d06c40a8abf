import type { HeatMap, VariantView } from '../../../analysis/dashboard/data.ts';
import { counted } from '../../../analysis/wording.ts';
import { amount, figure } from '../charts/chart.ts';
import { heatMapChart } from '../charts/heat-map.ts';
import { box, chooser } from '../dom.ts';

const MAPS_SIDE_BY_SIDE = 3;

function heatFigure(map: HeatMap): HTMLElement {
  const most = Math.max(...map.cells.map(({ count }) => count));
  const title = map.place === null ? map.kind : `${map.place}: ${map.kind}`;
  return figure(
    { title, note: `${counted(map.events, 'event')}; the strongest cell holds ${amount(most)}` },
    heatMapChart(map),
  );
}

/** A few maps all at once. Of more, one kind of event at a time, in every place. */
export function placesView({ heatMaps }: VariantView, controls: HTMLElement): HTMLElement {
  const view = box('columns maps');
  const kinds = [...new Set(heatMaps.map(({ kind }) => kind))];
  const isFew = heatMaps.length <= 2 * MAPS_SIDE_BY_SIDE || kinds.length === 1;
  const draw = (position: number): void =>
    view.replaceChildren(...heatMaps.filter(({ kind }) => isFew || kind === kinds[position]).map(heatFigure));
  if (!isFew) controls.append(chooser('Event', kinds, draw));
  draw(0);
  return view;
}
