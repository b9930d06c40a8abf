import { counted } from '../../analysis/wording.ts';
import {
  type Block,
  type FactsBlock,
  gateTable,
  type Headline,
  headingOf,
  type Note,
  type NoteBlock,
  noteText,
  type Report,
  type Section,
  type TextBlock,
  wordOf,
} from '../blocks.ts';
import { inkOf, markOf, plain, type Style } from './style.ts';
import { drawTable, leftOut } from './table.ts';
import { wrap } from './wrap.ts';

const LOG_LINES = 12;
const LONGEST_LOG_LINE = 200;
const INDENT = 4;

/** Prose that hangs from a label. */
function hanging(label: string, text: string, style: Style, paint: (text: string) => string = String): string[] {
  return wrap(text, label.length, style).map((line, index) => (index > 0 ? line : paint(label) + line.trimStart()));
}

function drawText({ paragraphs, tone }: TextBlock, style: Style): string[] {
  const { bold, dim, yellow } = style.colors;
  const paint = tone ? { strong: bold, quiet: dim, warning: yellow }[tone] : String;
  return paragraphs.flatMap((paragraph) => wrap(paragraph, 0, style)).map((line) => paint(line));
}

function drawFacts({ facts }: FactsBlock, style: Style): string[] {
  const margin = 2 + Math.max(...facts.map(([term]) => term.length));
  return facts.flatMap(([term, ...values]) =>
    values.flatMap((value, index) => hanging((index === 0 ? term : '').padEnd(margin), value, style, style.colors.dim)),
  );
}

function drawLog(log: string, { all, colors }: Style): string[] {
  const lines = log.trim() ? log.trimEnd().split(/\r?\n/).map(plain) : [];
  const cut = (line: string): string => (line.length > LONGEST_LOG_LINE ? `${line.slice(0, LONGEST_LOG_LINE)}…` : line);
  const earlier =
    lines.length > LOG_LINES ? [`… ${counted(lines.length - LOG_LINES, 'earlier line')}. See --all.`] : [];
  const shown = all ? lines : [...earlier, ...lines.slice(-LOG_LINES).map(cut)];
  return shown.map((line) => colors.dim(`${' '.repeat(INDENT)}│ ${line}`));
}

function drawDetails({ log = '', advice, command }: Note, style: Style): string[] {
  return [
    ...drawLog(log, style),
    ...(advice ? wrap(advice, INDENT, style) : []),
    ...(command ? [`${' '.repeat(INDENT)}To repeat it: ${plain(command)}`] : []),
  ];
}

function drawNotes({ topic, status, notes: all }: NoteBlock, style: Style): string[] {
  const notes = all.filter(({ minor }) => style.all || !minor);
  const rest = notes.length < all.length ? leftOut(`${all.length - notes.length} more like this`, style, 2) : [];
  const under = (label: string): string[] =>
    notes.flatMap((note) => [...hanging(label, noteText(note), style), ...drawDetails(note, style)]);
  if (!status) return [...under('• '), ...rest];
  const [mark, paint] = [markOf(status), inkOf(status, style)];
  if (!topic) return [...under(`${mark} ${status}  `), ...rest];
  // A game's own message is not wrapped, so that it can be searched for.
  if (status === 'error') {
    const lines = notes.flatMap((note) => [' '.repeat(INDENT) + plain(note.text), ...drawDetails(note, style)]);
    return [paint(`${mark} ${plain(topic)}`), ...lines, ...rest];
  }
  return [
    `${paint(`${mark} ${status.padEnd('skipped'.length)}`)}  ${plain(topic)}`,
    ...under(' '.repeat(INDENT)),
    ...rest,
  ];
}

function drawBlock(block: Block, style: Style): string[] {
  const { bold, dim } = style.colors;
  switch (block.kind) {
    case 'text':
      return drawText(block, style);
    case 'code':
      return block.code.split('\n').map((line) => {
        const [code, ...comment] = plain(line).split(/(?=(?<=^| )# )/);
        return code.startsWith('# ') ? dim(code) : bold(code) + comment.map(dim).join('');
      });
    case 'facts':
      return drawFacts(block, style);
    case 'note':
      return drawNotes(block, style);
    case 'table':
      return drawTable(block, style);
    case 'gate':
      return drawTable(gateTable(block), style);
    case 'chart':
      return joinRuns(block.tables.map((table) => drawTable(table, style)));
  }
}

/** Runs of lines, with a blank line between those that are not empty. */
const joinRuns = (runs: readonly string[][]): string[] =>
  runs.filter(({ length }) => length > 0).flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));

/** A table names itself by its first column, so only notes get a title. The lead follows, as a legend. */
function drawSection({ title, lead, brief, needsTitle, blocks: all }: Section, style: Style): string[] {
  if (brief && !style.all) return leftOut(brief, style);
  const blocks = all.filter((block) => style.all || block.kind !== 'note' || !block.minor);
  const runs: string[][] = [blocks[0]?.kind === 'note' ? [style.colors.dim(title.toLowerCase())] : []];
  if (needsTitle) runs.unshift(wrap(title, 0, style).map(style.colors.bold));
  for (const block of blocks) {
    const hangsOn = block.kind === 'note' || (block.kind === 'text' && block.tone === 'quiet');
    const lines = drawBlock(block, style);
    runs.push(hangsOn ? (runs.pop() as string[]).concat(lines) : lines);
  }
  return [
    ...joinRuns(runs),
    ...(blocks.length < all.length ? leftOut(`${all.length - blocks.length} more`, style) : []),
    ...(lead ? wrap(lead, 0, style).map(style.colors.dim) : []),
  ];
}

function drawHeading(headline: Headline, { colors }: Style): string[] {
  return [[colors.bold(plain(headline.subject)), ...headingOf(headline).map(plain)].join(colors.dim(' · '))];
}

function drawVerdict(headline: Headline, style: Style): string[] {
  const { verdict = 'none', sentence, notes = [], files = [] } = headline;
  const word = wordOf(headline)?.toUpperCase();
  const paint = (text: string): string => style.colors.bold(inkOf(verdict, style)(text));
  const label = word ? `${word}  ` : '';
  return [
    ...hanging(label, sentence, style, paint),
    ...notes.flatMap((note) => wrap(note, label.length, style)),
    ...files.flatMap(([name, path]) => (path === undefined ? [] : `${name}: ${plain(path)}`)),
  ];
}

/** A report as a terminal shows it, with the verdict last, where the eye is. */
export function drawTerminal({ headline, sections }: Report, style: Style): string {
  const ordered = sections.toSorted((a, b) => Number(a.besideVerdict ?? false) - Number(b.besideVerdict ?? false));
  return joinRuns([
    headline ? drawHeading(headline, style) : [],
    ...ordered.map((section) => drawSection(section, style)),
    headline ? drawVerdict(headline, style) : [],
  ]).join('\n');
}
