import type { BatchResult, Figure, GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import {
  formatAmount,
  formatFlipRisk,
  formatGames,
  formatInterval,
  formatName,
  formatThreshold,
  formatValue,
  verdictSentence,
} from '../figures.ts';
import { formatBaseline } from './differences.ts';
import { formatFindings } from './findings.ts';
import { joinSections, plain, type Style, wrap } from './style.ts';
import { formatTable } from './table.ts';
import { INKS, verdictCell } from './verdict.ts';

const MOST_SEEDS_SHOWN = 10;
/** From this chance of another verdict on, a gate's verdict is marked as shaky. */
const SHAKY = 0.1;
const MOST_ERRORS_SHOWN = 5;
const MOST_LOG_LINES = 8;
const MOST_VARIANTS_SUMMARISED = 4;

function heading({ batch, game, games, digest }: BatchResult, { colors }: Style): string {
  const facts = [
    plain(game.version ? `${game.name} v${game.version}` : game.name),
    [
      counted(games.played, 'game'),
      ...(games.capped > 0 ? [`${games.capped.toLocaleString('en-US')} capped`] : []),
    ].join(', '),
    digest === null ? colors.yellow('partial') : `digest ${digest.slice(0, 12)}`,
  ];
  return [colors.bold(plain(batch)), ...facts].join(colors.dim(' · '));
}

/** What a change is between, and what the gate said of the baseline if that was something else. */
function comparisonRemarks(gate: GateResult): string[] {
  const { statistic, versus, from = null, to = null, baseline, verdict } = gate;
  const [before, after] = [from, to].map((value) => formatAmount({ statistic }, value));
  const hasChanged = baseline !== undefined && baseline.verdict !== verdict;
  return [
    ...(versus !== undefined && from !== null ? [`From ${before} in ${versus} to ${after}.`] : []),
    ...(hasChanged
      ? [`In the baseline: ${baseline.verdict}, at ${formatValue({ ...gate, ...baseline, bound: undefined })}.`]
      : []),
  ];
}

function gateRemarks(gate: GateResult): string[] {
  const { notes, seeds, blocking, verdict, flip_risk, seeds_needed } = gate;
  const isShaky = verdict !== 'inconclusive' && (flip_risk ?? 0) >= SHAKY;
  const named = `${seeds.slice(0, MOST_SEEDS_SHOWN).join(', ')}${seeds.length > MOST_SEEDS_SHOWN ? ', …' : ''}`;
  return [
    ...(blocking || verdict === 'pass' ? [] : ['Not blocking.']),
    ...comparisonRemarks(gate),
    ...(isShaky && seeds_needed ? [`About ${counted(seeds_needed, 'seed')} would make it sure.`] : []),
    ...notes,
    ...(seeds.length > 0 ? [`${seeds.length === 1 ? 'Seed' : 'Seeds'}: ${named}`] : []),
  ];
}

function gateTable(gates: readonly GateResult[], showVariant: boolean, style: Style): string[] {
  const [titles, ...lines] = formatTable(
    [
      { title: 'verdict' },
      { title: 'gate' },
      ...(showVariant ? [{ title: 'variant' }] : []),
      { title: 'value', right: true },
      { title: 'needs' },
      { title: gates.every(({ confidence }) => confidence === undefined) ? '95% interval' : 'interval' },
      { title: 'games', right: true },
      { title: 'flip risk', right: true },
    ],
    gates.map((gate) => [
      verdictCell(gate.verdict, style),
      formatName(gate),
      ...(showVariant ? [gate.variant] : []),
      { text: formatValue(gate), paint: style.colors.bold },
      formatThreshold(gate),
      formatInterval(gate),
      formatGames(gate),
      { text: formatFlipRisk(gate), paint: (gate.flip_risk ?? 0) >= SHAKY ? style.colors.yellow : style.colors.dim },
    ]),
    style,
  );
  const remarks = (gate: GateResult): string[] => {
    const text = gateRemarks(gate).join(' ');
    return text ? wrap(text, 4, style).map(style.colors.dim) : [];
  };
  return [titles, ...gates.flatMap((gate, index) => [lines[index], ...remarks(gate)])];
}

/** Figures down and variants across. */
function summaryTable(summary: readonly Figure[], style: Style): string[] {
  const variants = [...new Set(summary.map(({ variant }) => variant))];
  if (variants.length > MOST_VARIANTS_SUMMARISED) return [];
  const rows = [...new Set(summary.map(formatName))].map((name) => {
    const figures = summary.filter((figure) => formatName(figure) === name);
    const values = variants.map((variant) => figures.find((figure) => figure.variant === variant));
    const alone = variants.length === 1 ? [formatInterval(figures[0]), formatGames(figures[0])] : [];
    return [name, figures[0].statistic, ...values.map((figure) => (figure ? formatValue(figure) : '')), ...alone];
  });
  const valueColumns =
    variants.length === 1
      ? [{ title: 'value', right: true }, { title: '95% interval' }, { title: 'games', right: true }]
      : variants.map((title) => ({ title, right: true }));
  return formatTable([{ title: 'summary' }, { title: '' }, ...valueColumns], rows, style);
}

function errorList({ errors, games }: BatchResult, { colors }: Style): string[] {
  const shown = errors
    .slice(0, MOST_ERRORS_SHOWN)
    .flatMap(({ seed, message, log, command }) => [
      `${colors.red(`! seed ${seed}`)}  ${plain(message)}`,
      ...(log?.trimEnd().split('\n').slice(-MOST_LOG_LINES) ?? []).map((line) =>
        colors.dim(`    │ ${plain(line).slice(0, 200)}`),
      ),
      `    To repeat it: ${plain(command)}`,
    ]);
  const more = games.errored - MOST_ERRORS_SHOWN;
  return more > 0
    ? [...shown, `… and ${more.toLocaleString('en-US')} more, in the errors view of "autoplay sql".`]
    : shown;
}

function stoppingNote({ until_decided: until, partial, games }: BatchResult, style: Style): string[] {
  if (!until || partial || games.errored > 0) return [];
  const played = `${until.seeds.toLocaleString('en-US')} of at most ${counted(until.max_seeds, 'seed')}`;
  const outcome = until.decided ? `Decided after ${played}.` : `Still undecided after ${played}.`;
  const allowance = until.looks > 1 ? ` The intervals allow for ${until.looks} looks.` : '';
  return wrap(outcome + allowance, 0, style);
}

function savedNote({ saved_baseline: path }: BatchResult): string[] {
  if (path === undefined) return [];
  return [path === null ? 'No baseline was saved: it takes a whole batch with no crash.' : `Baseline: ${plain(path)}`];
}

export function formatBatch(result: BatchResult, style: Style): string {
  const { gates, summary, verdict, report } = result;
  const { colors } = style;
  const showVariant = gates.some(({ variant }) => variant !== 'base');
  const closing = `${colors.bold(colors[INKS[verdict]](verdict.toUpperCase()))}  ${verdictSentence(result)}`;
  const sections = [
    [heading(result, style)],
    summary.length > 0 ? summaryTable(summary, style) : [],
    gates.length > 0 ? gateTable(gates, showVariant, style) : [],
    stoppingNote(result, style),
    result.baseline ? formatBaseline(result.baseline, style) : [],
    formatFindings(
      result.findings,
      result.findings.some(({ variant = 'base' }) => variant !== 'base'),
      style,
    ),
    errorList(result, style),
    [closing, ...savedNote(result), ...(report ? [`Report: ${plain(report)}`] : [])],
  ];
  return joinSections(sections);
}
