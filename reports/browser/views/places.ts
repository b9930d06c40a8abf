import type { HeatMap, VariantView } from '../../../analysis/dashboard/data.ts';
import { counted } from '../../../analysis/wording.ts';
import { figure } from '../charts/chart.ts';
import { heatLegend, heatMapChart } from '../charts/heat-map.ts';
import { box, chooser } from '../dom.ts';

const MAPS_SIDE_BY_SIDE = 3;

function heatFigure(map: HeatMap): HTMLElement {
  const title = map.place === null ? map.kind : `${map.place}: ${map.kind}`;
  return figure(
    { title, note: `${counted(map.events, 'event')}, counted by cell`, legend: heatLegend(map) },
    heatMapChart(map),
  );
}

/** One kind of event in every place; or, where there is only one place, a few kinds side by side. */
export function placesView({ heatMaps }: VariantView, controls: HTMLElement): HTMLElement {
  const view = box('columns maps');
  const kinds = [...new Set(heatMaps.map(({ kind }) => kind))];
  const together = kinds.length === heatMaps.length ? MAPS_SIDE_BY_SIDE : 1;
  const pages = kinds.flatMap((_, at) => (at % together === 0 ? [kinds.slice(at, at + together)] : []));
  const draw = (page: number): void =>
    view.replaceChildren(...heatMaps.filter(({ kind }) => pages[page].includes(kind)).map(heatFigure));
  if (pages.length > 1)
    controls.append(
      chooser(
        'Event',
        pages.map((page) => page.join(', ')),
        draw,
      ),
    );
  draw(0);
  return view;
}
