import type { ResponseCurve, SweepPoint, SweepResult } from '../../../analysis/studies/results.ts';
import { formatInterval, formatName, formatThreshold, formatValue } from '../../figures.ts';
import { figure } from '../charts/chart.ts';
import { type GridCell, gridChart } from '../charts/grid.ts';
import { responseChart } from '../charts/response.ts';
import { box, chooser } from '../dom.ts';
import { color } from '../theme.ts';

type Knob = SweepResult['knobs'][number];
type CurvePoint = ResponseCurve['points'][number];

const MOST_CURVES = 24;
const SIGNS = { pass: '✓', fail: '✗', inconclusive: '?' };

const positionOf = ({ set }: SweepPoint, { name, values }: Knob): number => values.indexOf(set[name]);
const titleOf = ({ gate, group }: ResponseCurve): string => formatName({ name: gate, group });

function tipOf(curve: ResponseCurve, point: CurvePoint): string {
  const reading = { ...curve, ...point };
  return `${point.variant}\n${point.verdict}: ${formatValue(reading)} (${formatInterval(reading)})`;
}

function curveFigure(curve: ResponseCurve, along: Knob, isShown: (point: SweepPoint) => boolean): HTMLElement {
  const points = curve.points
    .filter(isShown)
    .map((point) => ({ ...point, position: positionOf(point, along), tip: tipOf(curve, point) }));
  return figure(
    { title: titleOf(curve), note: `Needs ${formatThreshold(curve)}` },
    responseChart({
      ...curve,
      points,
      labels: along.values.map(String),
      places: along.values.map(Number),
      axis: along.name,
      isShare: curve.statistic === 'share',
    }),
  );
}

function heatFigure(
  curve: ResponseCurve,
  across: Knob,
  down: Knob,
  isShown: (point: SweepPoint) => boolean,
): HTMLElement {
  const points = curve.points.filter(isShown);
  const known = points.map(({ value }) => value).filter((value) => value !== null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const cells = points.map(
    (point): GridCell => ({
      row: positionOf(point, down),
      column: positionOf(point, across),
      ink: color(point.verdict),
      strength: point.value === null ? 0 : 0.15 + (0.6 * (point.value - least)) / (most - least || 1),
      text: `${SIGNS[point.verdict]} ${formatValue({ ...curve, ...point })}`,
      tip: tipOf(curve, point),
    }),
  );
  return figure(
    { title: titleOf(curve), note: `Needs ${formatThreshold(curve)}. Across: ${across.name}. Down: ${down.name}.` },
    gridChart({ rows: down.values.map(String), columns: across.values.map(String), cells }),
  );
}

/** Curves along one knob, or heat maps over two. Every other knob is held at a value that the reader picks. */
export function sweepView({ knobs, curves }: SweepResult, controls: HTMLElement): HTMLElement {
  const pairs = knobs.flatMap((across, index) => knobs.slice(index + 1).map((down) => [across, down]));
  const cuts = [...pairs, ...knobs.map((knob) => [knob])];
  const held = new Map(knobs.map((knob) => [knob, 0]));
  const holders = box('controls');
  const view = box('columns wide');
  const draw = (cut: Knob[]): void => {
    const isShown = (point: SweepPoint): boolean =>
      knobs.every((knob) => cut.includes(knob) || positionOf(point, knob) === held.get(knob));
    const figureOf = (curve: ResponseCurve): HTMLElement =>
      cut.length === 1 ? curveFigure(curve, cut[0], isShown) : heatFigure(curve, cut[0], cut[1], isShown);
    view.replaceChildren(...curves.slice(0, MOST_CURVES).map(figureOf));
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
