import type { BatchResult, Figure, MatchError } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import { formatGames, formatInterval, formatName, formatValue, verdictSentence } from '../figures.ts';
import { formatBaseline } from './differences.ts';
import { formatFindings } from './findings.ts';
import { gateSections } from './study.ts';
import { joinSections, plain, type Style, wrap } from './style.ts';
import { formatTable } from './table.ts';
import { closingLine } from './verdict.ts';

const MOST_ERRORS_SHOWN = 5;
const MOST_LOG_LINES = 8;
/** Beyond these the summary would be too wide to read, and is left to the report. */
const MOST_VARIANTS_SUMMARISED = 4;
const LONGEST_SUMMARY_TITLES = 70;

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

/** Figures down and variants across. */
function summaryTable(summary: readonly Figure[], style: Style): string[] {
  const variants = [...new Set(summary.map(({ variant }) => variant))];
  if (variants.length > MOST_VARIANTS_SUMMARISED || variants.join('').length > LONGEST_SUMMARY_TITLES) return [];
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

export function errorList(errors: readonly MatchError[], errored: number, { colors }: Style): string[] {
  const shown = errors
    .slice(0, MOST_ERRORS_SHOWN)
    .flatMap(({ seed, message, log, command }) => [
      `${colors.red(`! seed ${seed}`)}  ${plain(message)}`,
      ...(log?.trimEnd().split('\n').slice(-MOST_LOG_LINES) ?? []).map((line) =>
        colors.dim(`    │ ${plain(line).slice(0, 200)}`),
      ),
      `    To repeat it: ${plain(command)}`,
    ]);
  const more = errored - MOST_ERRORS_SHOWN;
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

function manualChecks({ manual_checks: checks = [] }: BatchResult, style: Style): string[] {
  const label = '○ open  ';
  const lines = checks.flatMap(({ question }) =>
    wrap(plain(question), label.length, style).map((line, index) => (index === 0 ? label + line.trimStart() : line)),
  );
  return lines.length > 0 ? [style.colors.dim('manual checks, for a playtest'), ...lines] : [];
}

function savedNote({ saved_baseline: path }: BatchResult): string[] {
  if (path === undefined) return [];
  return [path === null ? 'No baseline was saved: it takes a whole batch with no crash.' : `Baseline: ${plain(path)}`];
}

export function formatBatch(result: BatchResult, style: Style): string {
  const { summary, verdict, report } = result;
  const closing = closingLine(verdict, verdictSentence(result), style);
  const sections = [
    [heading(result, style)],
    summary.length > 0 ? summaryTable(summary, style) : [],
    ...gateSections(result, style),
    stoppingNote(result, style),
    manualChecks(result, style),
    result.baseline ? formatBaseline(result.baseline, style) : [],
    formatFindings(
      result.findings,
      result.findings.some(({ variant = 'base' }) => variant !== 'base'),
      style,
    ),
    errorList(result.errors, result.games.errored, style),
    [closing, ...savedNote(result), ...(report ? [`Report: ${plain(report)}`] : [])],
  ];
  return joinSections(sections);
}
