import type { ContentPick, VariantView } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { numeric, table } from '../../html/parts.ts';
import { amount, percent } from '../charts/chart.ts';
import { box, chooser, fill, onClick } from '../dom.ts';

const ROWS_AT_EACH_END = 5;

function bar({ value, interval: [low, high] }: ContentPick): Content {
  return html`<svg class="share" height="14" aria-hidden="true">
    <rect class="track" width="100%" height="14" rx="2"/><rect width="${value * 100}%" height="14" rx="2"/>
    <line x1="${(low ?? 0) * 100}%" x2="${(high ?? 1) * 100}%" y1="7" y2="7"/>
  </svg>`;
}

function pickTable({ kind, unit, names }: VariantView['picks'][number], isUnfolded: boolean): Content {
  const picked = names.filter(({ count }) => count > 0);
  const never = names.filter(({ count }) => count === 0);
  const isFolded = !isUnfolded && picked.length > 3 * ROWS_AT_EACH_END;
  const shown = isFolded ? [...picked.slice(0, ROWS_AT_EACH_END), ...picked.slice(-ROWS_AT_EACH_END)] : picked;
  const rows = shown.map((pick) => [
    pick.name,
    html`<strong>${percent(pick.value)}</strong>`,
    bar(pick),
    amount(pick.firstTurn),
    pick.won === null ? '–' : percent(pick.won),
  ]);
  const columns = [kind, numeric(`Of ${unit}s`), '95% interval', numeric('Median first turn'), numeric('Then won')];
  return [
    rows.length > 0 && table('Pick rates', columns, rows),
    isFolded &&
      html`<div class="foot"><span role="status">The ${ROWS_AT_EACH_END} most and least common</span><button type="button" data-unfold>Show all ${picked.length}</button></div>`,
    never.length > 0 &&
      html`<div class="foot never"><strong>Never (${never.length} of ${names.length})</strong><span>${never.map(({ name }) => name).join(', ')}</span></div>`,
  ];
}

let chosenKind: string | undefined;

export function picksView({ picks }: VariantView, controls: HTMLElement): HTMLElement {
  const view = box('card flush picks');
  if (picks.length === 0) return box('stack');
  const kinds = picks.map(({ kind }) => kind);
  const position = (): number => Math.max(0, kinds.indexOf(chosenKind ?? ''));
  const draw = (isUnfolded = false): void => fill(view, pickTable(picks[position()], isUnfolded));
  const choose = (chosen: number): void => {
    chosenKind = kinds[chosen];
    draw();
  };
  if (kinds.length > 1) controls.append(chooser('Event', kinds, choose, position()));
  onClick(view, '[data-unfold]', () => draw(true));
  draw();
  return view;
}
