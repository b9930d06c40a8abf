import { type Block, type GateBlock, gateRowName, gateRowNotes, type NoteBlock, type Report } from './blocks.ts';
import { type Markup, html as xml } from './html/markup.ts';
import { drawTerminal } from './terminal/draw.ts';
import { styleFor } from './terminal/style.ts';

/** Failed, inconclusive and errored, in JUnit's words. */
type Outcome = 'failure' | 'skipped' | 'error';

interface TestCase {
  name: string;
  outcome?: Outcome;
  message: string;
  details: string[];
}

const OUTCOMES = {
  pass: undefined,
  fail: 'failure',
  error: 'error',
  inconclusive: 'skipped',
  open: 'skipped',
  skipped: 'skipped',
} as const;

/** In the file's order, which does not change from run to run. */
function gateCases(block: GateBlock): TestCase[] {
  const rows = block.gates.flatMap((gate) => gate.rows).sort((a, b) => a.position - b.position);
  const isNamed = rows.some(({ variant }) => variant !== 'base');
  return rows.map((row) => {
    const { verdict, blocking, value, needs, interval, games, flipRisk } = row;
    return {
      name: gateRowName(row, { ...block, namesVariants: isNamed }),
      // A red test would fail the job in most CI systems, which a gate that is not blocking must never do.
      outcome: verdict === 'fail' && !blocking ? 'skipped' : OUTCOMES[verdict],
      message: `${verdict}${blocking ? '' : ' (not blocking)'}: ${value}, needs ${needs}`,
      details: [`Interval: ${interval}. Games: ${games}. Flip risk: ${flipRisk}.`, ...gateRowNotes(row, Infinity)],
    };
  });
}

function noteCases({ topic, status, testCase, notes }: NoteBlock): TestCase[] {
  if (!status) return [];
  const { name, message } = testCase ?? { name: topic, message: notes[0]?.text ?? status };
  const details = notes.flatMap(({ text, log, advice, command }) => [
    text,
    log,
    advice,
    command && `To repeat it: ${command}`,
  ]);
  const said = [topic, ...details].filter((line) => line && line !== name && line !== message) as string[];
  return [{ name, outcome: OUTCOMES[status], message, details: said }];
}

const casesOf = (block: Block): TestCase[] =>
  block.kind === 'gate' ? gateCases(block) : block.kind === 'note' ? noteCases(block) : [];

/** The body repeats the message, since GitLab shows only the body. */
function drawCase(suite: string, { name, outcome, message, details }: TestCase): Markup {
  const type = outcome !== 'skipped' && xml` type="${outcome === 'error' ? 'error' : 'fail'}"`;
  const text = [message, ...details].join('\n');
  const body = outcome
    ? xml`<${outcome} message="${message}"${type}>${text}</${outcome}>`
    : xml`<system-out>${text}</system-out>`;
  return xml`    <testcase classname="${suite}" name="${name}" time="0">${body}</testcase>\n`;
}

/** A test case for each gate's row and each note with a status. The suite's output is the whole report, as text. */
export function drawJunit(report: Report): string {
  const { headline, sections } = report;
  const blocks = sections.flatMap((section) => section.blocks);
  const cases = [
    ...blocks.filter(({ kind }) => kind === 'gate').flatMap(casesOf),
    ...blocks.filter(({ kind }) => kind !== 'gate').flatMap(casesOf),
    ...(headline?.reservations ?? []).map((one): TestCase => ({ ...one, outcome: 'skipped', details: [] })),
  ];
  const count = (outcome: Outcome): number => cases.filter((one) => one.outcome === outcome).length;
  const totals = xml`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="0"`;
  const suite = headline?.series ?? headline?.subject ?? 'autoplay';
  const output = drawTerminal({ sections, headline: headline && { ...headline, files: [] } }, styleFor({}));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    xml`<testsuites name="autoplay" ${totals}>`.text,
    xml`  <testsuite name="${suite}" ${totals}>`.text,
    xml`${cases.map((one) => drawCase(suite, one))}    <system-out>${output}</system-out>`.text,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
