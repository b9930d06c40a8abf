import { percent } from '../../analysis/findings/phrases.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { counted } from '../../analysis/wording.ts';
import { setBlock } from '../../batch/experiment/set-block.ts';
import { conflictSentences, tuneSentence } from '../tune-wording.ts';
import { errorList } from './batch.ts';
import { gateTable } from './gates.ts';
import { joinSections, plain, type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';
import { closingLine } from './verdict.ts';

/** Beyond this many knobs, the path shows only the size of each leader's change. */
const MOST_KNOB_COLUMNS = 5;

function heading({ experiment, candidates, games }: TuneResult, { colors }: Style): string {
  const facts = [
    `${counted(candidates.length, 'setting')} tried`,
    `${games.played.toLocaleString('en-US')} of ${counted(games.budget, 'game')}`,
  ];
  return [colors.bold(`tune ${plain(experiment)}`), ...facts].join(colors.dim(' · '));
}

function pathTable({ path, knobs, candidates }: TuneResult, style: Style): string[] {
  const shown = knobs.length > MOST_KNOB_COLUMNS ? [] : knobs.map(({ name }) => name);
  const lastParts = shown.map((name) => name.slice(name.lastIndexOf('.') + 1));
  const names = new Set(lastParts).size === shown.length ? lastParts : shown;
  const titles = ['round', 'settings', 'seeds', 'games', ...names, 'change', 'chance'];
  const rows = path.map(({ round, played, seeds, games, leader, set, chance }, index) => [
    ...[round, played.length, seeds, games].map((count) => count.toLocaleString('en-US')),
    ...shown.map((name): TableCell => {
      const isNew = set[name] !== path[index - 1]?.set[name];
      return { text: String(set[name]), paint: isNew ? style.colors.bold : style.colors.dim };
    }),
    percent(candidates[leader].change),
    percent(chance),
  ]);
  const legend =
    'Each row shows the leader after that round: its change as a share of the ranges, and its chance of passing.';
  return [
    ...formatTable(
      titles.map((title) => ({ title, right: true })),
      rows,
      style,
    ),
    ...wrap(legend, 0, style).map(style.colors.dim),
  ];
}

function confirmationSection({ confirmation, seeds, verdict }: TuneResult, style: Style): string[] {
  if (!confirmation || !seeds.confirmation) return [];
  const [first, last] = seeds.confirmation;
  const title = `${verdict === 'fail' ? 'The nearest miss' : 'The leader'}, on ${counted(last - first + 1, 'fresh seed')}`;
  return [
    style.colors.bold(title) + style.colors.dim(` · ${first}..${last} · stored as ${plain(confirmation.batch)}`),
    ...gateTable(confirmation.gates, style),
  ];
}

/** YAML that can be pasted into the experiment. */
function setLines({ set, knobs, verdict }: TuneResult, { colors }: Style): string[] {
  if (verdict === 'error') return [];
  const [key, ...lines] = setBlock(set).map(plain);
  const width = Math.max(...lines.map(({ length }) => length));
  const remarked = Object.keys(set).map((name, index) => {
    const knob = knobs.find((other) => other.name === name);
    const remark = knob?.from === knob?.to ? 'unchanged' : `was ${knob?.from}`;
    return `${colors.bold(lines[index].padEnd(width))}  ${colors.dim(`# ${remark}`)}`;
  });
  return [...(verdict === 'pass' ? [] : [colors.dim('# The nearest miss. It is not confirmed.')]), key, ...remarked];
}

export function formatTune(result: TuneResult, style: Style): string {
  const { path, errors, notes, verdict, written, report, confirmation } = result;
  return joinSections([
    [heading(result, style)],
    path.length > 0 ? pathTable(result, style) : [],
    confirmationSection(result, style),
    errorList(errors, confirmation?.games.errored ?? 0, style),
    [...conflictSentences(result), ...notes].flatMap((note) => wrap(note, 0, style)),
    setLines(result, style),
    [
      closingLine(verdict, tuneSentence(result), style),
      ...(written ? [`Saved in ${plain(written)}`] : []),
      ...(report ? [`Report: ${plain(report)}`] : []),
    ],
  ]);
}
