import { urgencyOf } from '../../../analysis/dashboard/omissions.ts';
import type { StudyPoint } from '../../../analysis/studies/points.ts';
import type { ResponseCurve, SweepResult } from '../../../analysis/studies/sweep.ts';
import { counted } from '../../../analysis/wording.ts';
import { formatInterval, formatName, formatNumber, formatThreshold, formatValue, isPercent } from '../../figures.ts';
import { html } from '../../html/markup.ts';
import { figure, type LegendEntry, legend } from '../charts/chart.ts';
import { type GridCell, gridChart } from '../charts/grid.ts';
import { responseChart, responseLegend } from '../charts/response.ts';
import { box, chooser, fillInSteps, make } from '../dom.ts';
import { color, tint } from '../theme.ts';

type Knob = SweepResult['knobs'][number];
type CurvePoint = ResponseCurve['points'][number];

const CURVES_AT_ONCE = 12;
/** How many shades tell how far a value misses, and how safely it passes. */
const SHADES = { fail: 3, pass: 2 };
const SIGNS = { pass: '✓', fail: '✗', inconclusive: '?' };

const positionOf = ({ set }: StudyPoint, { name, values }: Knob): number => values.indexOf(set[name]);
const titleOf = ({ gate, group }: ResponseCurve): string => formatName({ name: gate, group });

function tipOf(curve: ResponseCurve, point: CurvePoint): string {
  const reading = { ...curve, ...point };
  const crashes = point.errored ? `${counted(point.errored, 'match', 'matches')} crashed or hung\n` : '';
  return `${point.variant}\n${crashes}${point.verdict}: ${formatValue(reading)} (${formatInterval(reading)})`;
}

function curveFigure(curve: ResponseCurve, along: Knob, isShown: (point: StudyPoint) => boolean): HTMLElement {
  const points = curve.points
    .filter(isShown)
    .map((point) => ({ ...point, position: positionOf(point, along), tip: tipOf(curve, point) }));
  return figure(
    { title: titleOf(curve), note: `Needs ${formatThreshold(curve)}`, legend: responseLegend(points) },
    responseChart({
      ...curve,
      points,
      labels: along.values.map(String),
      places: along.values.map(Number),
      axis: along.name,
      isShare: isPercent(curve),
    }),
  );
}

/** Shades for a curve's points by their distance from passing, on one scale for the whole sweep. */
function shadesOf({ points, statistic, at_least = -Infinity, at_most = Infinity }: ResponseCurve) {
  const distanceOf = (value: number): number => Math.abs(Math.max(at_least - value, value - at_most));
  const spell = (distance: number): string =>
    isPercent({ statistic }) ? `${formatNumber(100 * distance, 2)} pts` : formatNumber(distance, 2);
  const furthest = (side: keyof typeof SHADES): number =>
    Math.max(
      0,
      ...points.flatMap(({ value, verdict }) => (verdict === side && value !== null ? distanceOf(value) : [])),
    );
  const steps = { fail: furthest('fail') / SHADES.fail, pass: furthest('pass') / SHADES.pass };
  return ({ value, verdict, errored }: CurvePoint): LegendEntry & { order: number } => {
    if (errored) return { name: '! crashed', color: tint(color('muted'), 0.6), order: Infinity };
    if (verdict === 'inconclusive' || value === null) {
      return { name: '? inconclusive', color: tint(color('inconclusive'), 0.35), order: 0 };
    }
    const level = Math.min(SHADES[verdict], Math.ceil(distanceOf(value) / steps[verdict]) || 1);
    return {
      name: `${SIGNS[verdict]} ${verdict === 'fail' ? 'misses' : 'passes'} by up to ${spell(level * steps[verdict])}`,
      color: tint(color(verdict), (level - 0.6) / (SHADES.fail - 0.6)),
      order: verdict === 'fail' ? level : -level,
    };
  };
}

function heatFigure(
  curve: ResponseCurve,
  across: Knob,
  down: Knob,
  isShown: (point: StudyPoint) => boolean,
): HTMLElement {
  const points = curve.points.filter(isShown);
  const shadeOf = shadesOf(curve);
  const shades = [...new Map(points.map(shadeOf).map((shade) => [shade.order, shade])).values()];
  const cells = points.map(
    (point): GridCell => ({
      row: positionOf(point, down),
      column: positionOf(point, across),
      color: shadeOf(point).color,
      text: `${point.errored ? '!' : SIGNS[point.verdict]} ${formatValue({ ...curve, ...point })}`,
      tip: tipOf(curve, point),
    }),
  );
  return figure(
    { title: titleOf(curve), note: `Needs ${formatThreshold(curve)}. Across: ${across.name}. Down: ${down.name}.` },
    gridChart({ label: titleOf(curve), rows: down.values.map(String), columns: across.values.map(String), cells }),
    make(html`${legend(shades.sort((a, b) => a.order - b.order))}`),
  );
}

/** Curves along one knob, or heat maps over two. Every other knob is held at a value that the reader picks. */
export function sweepView({ knobs, curves }: SweepResult, controls: HTMLElement): HTMLElement {
  const pairs = knobs.flatMap((across, index) => knobs.slice(index + 1).map((down) => [across, down]));
  const cuts = [...pairs, ...knobs.map((knob) => [knob])];
  const held = new Map(knobs.map((knob) => [knob, 0]));
  const failures = ({ points }: ResponseCurve): number => points.filter(({ verdict }) => verdict === 'fail').length;
  const worstFirst = curves.toSorted((a, b) => failures(b) - failures(a) || urgencyOf(a.points) - urgencyOf(b.points));
  const holders = box('controls');
  const view = box('columns wide');
  const draw = (cut: Knob[]): void => {
    const isShown = (point: StudyPoint): boolean =>
      knobs.every((knob) => cut.includes(knob) || positionOf(point, knob) === held.get(knob));
    const figureOf = (curve: ResponseCurve): HTMLElement =>
      cut.length === 1 ? curveFigure(curve, cut[0], isShown) : heatFigure(curve, cut[0], cut[1], isShown);
    fillInSteps(view, worstFirst, CURVES_AT_ONCE, 'charts, those that fail most first', figureOf);
  };
  const choose = (position: number): void => {
    const cut = cuts[position];
    const holder = (knob: Knob): HTMLElement => {
      const hold = (value: number): void => {
        held.set(knob, value);
        draw(cut);
      };
      return chooser(knob.name, knob.values.map(String), hold, held.get(knob));
    };
    holders.replaceChildren(...knobs.filter((knob) => !cut.includes(knob)).map(holder));
    draw(cut);
  };
  if (cuts.length > 1)
    controls.append(
      chooser(
        'Over',
        cuts.map((cut) => cut.map(({ name }) => name).join(' × ')),
        choose,
      ),
      holders,
    );
  choose(0);
  return view;
}
