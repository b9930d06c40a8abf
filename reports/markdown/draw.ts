import {
  type Block,
  type Cell,
  gateTable,
  type Headline,
  headingOf,
  type Minor,
  type Note,
  type NoteBlock,
  noteText,
  type Report,
  type Row,
  richCell,
  type Section,
  type TableBlock,
  wordOf,
} from '../blocks.ts';
import { capitalised } from '../figures.ts';
import { codeBlock, document, inline, list, text } from './syntax.ts';

const MARKS = { pass: '✅', fail: '❌', inconclusive: '❔', error: '💥', none: '➖' } as const;
/** GitHub drops a step summary of over 1 MiB. */
const MOST_BYTES = 1_000_000;
/** The rows of a table, or the notes on a topic. It is less in a summary that would be too large. */
const ROOM = 200;

/** What matters, then what is minor behind a fold, then a count of what there was no room for. */
function withinRoom<Item extends Minor>(
  items: readonly Item[],
  room: number,
  summary: string,
  draw: (items: Item[]) => string,
): string {
  const major = items.filter(({ minor }) => !minor).slice(0, room);
  const folded = items.filter(({ minor }) => minor).slice(0, room - major.length);
  const rest = items.length - major.length - folded.length;
  return document([
    major.length > 0 && draw(major),
    folded.length > 0 && `… ${inline(summary)}.\n\n<details><summary>Show</summary>\n\n${draw(folded)}\n\n</details>`,
    rest > 0 &&
      `… and ${rest.toLocaleString('en-US')} more, for which there is no room here. See the report, or --json.`,
  ]).trimEnd();
}

function drawCell(cell: Cell): string {
  const { text: own, tone, verdict, aside } = richCell(cell);
  const words = tone === 'strong' && own.trim() ? `**${inline(own.trim())}**` : inline(own);
  return `${verdict ? `${MARKS[verdict]} ` : ''}${words}${aside ? ` (${text(aside)})` : ''}`;
}

function drawTable({ columns, rows, more = 'More' }: TableBlock, room: number): string {
  const heads = columns.map(({ title, aside }) => drawCell({ text: title, aside }));
  const rules = columns.map(({ numeric }) => (numeric ? '--:' : '---'));
  const noteOf = ({ name, cells, note }: Row): string[] =>
    note ? [`**${text(name ?? richCell(cells[0]).text)}**: ${text(note)}`] : [];
  return withinRoom(rows, room, more, (shown) =>
    document([
      [heads, rules, ...shown.map(({ cells }) => cells.map(drawCell))]
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n'),
      list(shown.flatMap(noteOf)),
    ]).trimEnd(),
  );
}

function drawNotes({ topic, status, notes }: NoteBlock, room: number): string {
  const label = topic || status ? `**${inline(capitalised(topic) || (status as string))}**: ` : '';
  const mark = status && status in MARKS ? `${MARKS[status as keyof typeof MARKS]} ` : '';
  const drawNote = (note: Note): string => {
    const code = [note.log?.trimEnd(), note.command].filter(Boolean).join('\n\n');
    const line = `- ${mark}${label}${text([noteText(note), note.advice ?? ''].join(' ').trim())}`;
    return code ? `${line}\n\n${codeBlock(code)}` : line;
  };
  if (notes.length === 0) return `- ${mark}${label}${status}`;
  return withinRoom(notes, room, 'More like this', (shown) => shown.map(drawNote).join('\n'));
}

function drawBlock(block: Block, room: number): string {
  switch (block.kind) {
    case 'text':
      return block.paragraphs
        .map(
          (paragraph) =>
            `${block.tone === 'warning' ? '⚠️ ' : ''}${block.tone === 'strong' ? `**${inline(paragraph)}**` : text(paragraph)}`,
        )
        .join('\n\n');
    case 'code':
      return codeBlock(block.code);
    case 'facts':
      return list(block.facts.map(([term, ...values]) => `**${capitalised(term)}**: ${values.map(text).join('; ')}`));
    case 'note':
      return drawNotes(block, room);
    case 'table':
      return drawTable(block, room);
    case 'gate':
      return drawTable(gateTable(block), room);
    case 'chart':
      return block.tables.map((table) => drawTable(table, room)).join('\n\n');
  }
}

function drawSection({ title, lead, blocks }: Section, room: number): string | false {
  const drawn = blocks.map((block) => ({ body: drawBlock(block, room), minor: block.kind === 'note' && block.minor }));
  const bodies = (some: typeof drawn): string => document(some.map(({ body }) => body)).trimEnd();
  return (
    drawn.some(({ body }) => body) &&
    document([title && `### ${text(title)}`, lead && text(lead), withinRoom(drawn, ROOM, 'More', bodies)]).trimEnd()
  );
}

function drawHeadline(headline: Headline): string[] {
  const { subject, verdict, sentence, notes = [] } = headline;
  return [
    verdict ? `## ${MARKS[verdict]} ${text(subject)}: ${wordOf(headline)}` : `## ${text(subject)}`,
    [`**${text(sentence)}**`, ...notes.map(text)].join(' '),
    headingOf(headline).map(text).join(' · '),
  ];
}

/** A summary for a pull request or a CI job. */
export function drawMarkdown(report: Report, room = ROOM): string {
  const { headline, sections } = report;
  const summary = document([
    ...(headline ? drawHeadline(headline) : []),
    ...sections.map((section) => drawSection(section, room)),
  ]);
  return Buffer.byteLength(summary) > MOST_BYTES && room > 1 ? drawMarkdown(report, room >> 1) : summary;
}
