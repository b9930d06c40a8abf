import stringWidth from 'string-width';
import { percent } from '../../analysis/findings/phrases.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { counted } from '../../analysis/wording.ts';
import { setBlock } from '../../batch/experiment/set-block.ts';
import type { Cell, Headline, Report, Section, TableBlock } from '../blocks.ts';
import { formatNumber } from '../figures.ts';
import { batchReport, type Charted } from './batch.ts';
import { errorsSection } from './errors.ts';
import { rankedEffects } from './forest-plot.ts';
import { cachedTotal, gameTotals, nameGates, seriesOf } from './headline.ts';
import { columns, present, section, shortNames, text } from './parts.ts';
import { screeningPanels } from './screen.ts';

/** Beyond this many knobs, the path shows only the size of each best setting's change. */
const MOST_KNOB_COLUMNS = 5;

const isRoster = ({ knobs }: TuneResult): boolean => knobs[0]?.group !== undefined;

function sentenceOf({ verdict, knobs, confirmation }: TuneResult): string {
  const named = nameGates((confirmation?.gates ?? []).filter((gate) => gate.blocking && gate.verdict === verdict));
  if (verdict === 'error') return 'A match crashed or hung, so no values were confirmed.';
  if (verdict === 'fail')
    return `No setting was found that passes every gate.${named && ` The nearest fails ${named}.`}`;
  if (verdict === 'inconclusive') return `The best setting leaves ${named || 'a gate'} inconclusive on fresh seeds.`;
  const changed = knobs.filter(({ from, to }) => from !== to).length;
  if (changed === 0) return 'The gates already hold, so nothing needs to change.';
  return `With ${counted(changed, 'knob')} changed, the gates hold on seeds that the search never saw.`;
}

function headlineOf(result: TuneResult): Headline {
  const { experiment, verdict, candidates, games, confirmation, knobs } = result;
  const [played, budget] = [games.played, games.budget].map((count) => formatNumber(count));
  const sentence = sentenceOf(result);
  return {
    subject: `tune ${experiment}`,
    series: confirmation ? seriesOf(confirmation) : experiment,
    about: [],
    totals: [
      isRoster(result)
        ? { term: 'Knobs', value: formatNumber(knobs.length), phrase: `a roster of ${formatNumber(knobs.length)}` }
        : {
            term: 'Settings',
            value: formatNumber(candidates.length),
            phrase: `${counted(candidates.length, 'setting')} tried`,
          },
      { term: 'Games', value: `${played} of ${budget}`, phrase: `${played} of ${counted(games.budget, 'game')}` },
      ...cachedTotal(games.cached),
    ],
    verdict,
    sentence,
    reservations: present([
      verdict !== 'pass' &&
        confirmation?.verdict === 'pass' && { name: 'the values are confirmed', message: `${verdict}: ${sentence}` },
    ]),
    files: [
      [
        'Saved in',
        present([...(result.written_data ?? []).map(({ file }) => file), result.written]).join(', ') || undefined,
      ],
      ['Report', result.report],
    ],
  };
}

function conflictSentences({ conflicts }: TuneResult): string[] {
  return conflicts.map((gates) => {
    const names = new Intl.ListFormat('en-GB').format(gates.map((gate) => `"${gate}"`));
    return gates.length === 1
      ? `Out of reach: no setting in these ranges seems to meet ${names}. Widen a range, or tune another knob.`
      : `In conflict: ${names} can each be met, but no setting seems to meet them together.`;
  });
}

/** YAML that takes the place of the experiment's `set`. */
function setCode({ set, fixed, knobs, verdict }: TuneResult): string {
  const all = { ...set, ...fixed };
  const [key, ...lines] = setBlock(all);
  const width = Math.max(...lines.map((line) => stringWidth(line)));
  const remarked = Object.keys(all).map((name, index) => {
    const knob = knobs.find((other) => other.name === name);
    const remark = knob ? (knob.from === knob.to ? 'unchanged' : `was ${knob.from}`) : 'not tuned';
    return `${lines[index]}${' '.repeat(width - stringWidth(lines[index]))}  # ${remark}`;
  });
  return [...(verdict === 'pass' ? [] : ['# The nearest miss. It is not confirmed.']), key, ...remarked].join('\n');
}

const LONGEST_LINE = 100;
const CONTEXT = 30;

/** A line before and after. Of a long one, such as minified JSON, only what lies around its changes. */
function excerpts(from: string, to: string): string[][] {
  if (from.length <= LONGEST_LINE) return [[from, to]];
  // Only numbers and words change, so both lines fall into the same pieces.
  const [old, now] = [from, to].map((line) => line.split(/("?[-+\w.%]+"?)/));
  if (old.length !== now.length) return [[from, to]];
  const around = (pieces: string[], at: number): string => {
    const [before, after] = [pieces.slice(Math.max(0, at - CONTEXT), at), pieces.slice(at + 1, at + CONTEXT)];
    return `…${before.join('').slice(-CONTEXT)}${pieces[at]}${after.join('').slice(0, CONTEXT)}…`;
  };
  return [...old.keys()].filter((at) => old[at] !== now[at]).map((at) => [around(old, at), around(now, at)]);
}

function diffCode(files: NonNullable<TuneResult['written_data']>): string {
  const lines = files.flatMap(({ file, lines: changed }) =>
    changed.flatMap(({ line, from, to }) => [
      `${file}:${line}`,
      ...excerpts(from, to).flatMap(([before, after]) => [`- ${before}`, `+ ${after}`]),
    ]),
  );
  return lines.join('\n');
}

function writtenSection({ knobs, notes, written_data: files = [] }: TuneResult): Section | undefined {
  const rows = knobs
    .filter(({ from, to }) => from !== to)
    .map(({ name, from, to }) => ({ cells: [name, String(from), { text: String(to), tone: 'strong' as const }] }));
  return section({ id: 'values', title: 'What was written', link: 'Values', besideVerdict: true }, [
    text(notes),
    rows.length > 0 && { kind: 'table', title: '', columns: columns('knob', 'was:', 'now:'), rows, verbatim: true },
    files.length > 0 ? { kind: 'code', code: diffCode(files) } : text(['No data file needed a change.']),
  ]);
}

function valuesSection(result: TuneResult): Section | undefined {
  const { verdict, notes } = result;
  if (result.written_data) return writtenSection(result);
  const title = { pass: 'What to set', error: 'What to do' }[verdict as string] ?? 'The nearest miss';
  return section({ id: 'values', title, link: 'Values', besideVerdict: true }, [
    text([...conflictSentences(result), ...notes]),
    verdict !== 'error' &&
      Object.keys({ ...result.set, ...result.fixed }).length > 0 && { kind: 'code', code: setCode(result) },
  ]);
}

function pathTable({ path, knobs, candidates }: TuneResult): TableBlock {
  const shown = knobs.length > MOST_KNOB_COLUMNS ? [] : knobs.map(({ name }) => name);
  const titles = ['round', 'settings', 'seeds', 'games', ...shortNames(shown), 'change', 'chance'];
  const rows = path.map(({ round, played, seeds, games, leader, set, chance }, index) => ({
    cells: [
      ...[round, played.length, seeds, games].map((count) => formatNumber(count)),
      ...shown.map(
        (name): Cell => ({
          text: String(set[name]),
          tone: set[name] === path[index - 1]?.set[name] ? 'quiet' : 'strong',
        }),
      ),
      percent(candidates[leader].change),
      percent(chance),
    ],
  }));
  return { kind: 'table', title: 'Path', columns: titles.map((title) => ({ title, numeric: true })), rows };
}

function searchSection(result: TuneResult): Section | undefined {
  const { knobs, path, candidates } = result;
  const lead =
    'Each round plays some settings on the same new seeds. Its leader is the best so far, shown with its change as a share of the ranges, and its chance of passing.';
  return section({ id: 'search', title: "The tuner's path", link: 'Path', lead }, [
    path.length > 0 && {
      kind: 'chart',
      chart: { type: 'search', tune: { knobs, path, candidates } },
      tables: [pathTable(result)],
    },
  ]);
}

function screeningSection({ screening = [] }: TuneResult): Section | undefined {
  const lead = "What the screen found: each effect is over the middle half of the knob's range.";
  return section({ id: 'screening', title: 'Screening', link: 'Screening', lead }, [
    screening.length > 0 && rankedEffects(screeningPanels(screening), ['gate', 'knob', 'effect']),
  ]);
}

function confirmationSection({ confirmation, seeds, verdict }: TuneResult): Section | undefined {
  if (!confirmation || !seeds.confirmation) return undefined;
  const [first, last] = seeds.confirmation;
  const games = gameTotals(confirmation.games).flatMap(({ phrase }) => phrase ?? []);
  const what = verdict === 'fail' ? 'the nearest miss' : 'the values found';
  const sentence = `These figures are of ${what}, on the fresh seeds ${first}..${last}: ${games.join(', ')}, stored as ${confirmation.batch}.`;
  return section({ id: 'confirmation', title: 'Confirmation' }, [text([sentence], 'strong')]);
}

/** The search, its values, and then all that is said of the batch that confirmed them. */
export function tuneReport(result: TuneResult, charted?: Charted): Report {
  const confirmation = charted?.dashboard.result ?? result.confirmation;
  return {
    headline: headlineOf(result),
    sections: present([
      valuesSection(result),
      screeningSection(result),
      searchSection(result),
      confirmationSection(result),
      ...(confirmation ? batchReport(confirmation, charted).sections : [errorsSection(result.error_groups)]),
    ]),
  };
}
