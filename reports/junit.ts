import type { BatchResult, GateResult, MatchError } from '../analysis/results.ts';
import { formatGames, formatInterval, formatName, formatThreshold, formatValue } from './figures.ts';
import { type Markup, html as xml } from './html/markup.ts';
import { describeMatch } from './replay-wording.ts';

/** Failed, inconclusive and errored, in JUnit's words. */
type Outcome = 'failure' | 'skipped' | 'error';

interface TestCase {
  name: string;
  outcome?: Outcome;
  message: string;
  details: string[];
}

function gateCase(gate: GateResult, showVariant: boolean): TestCase {
  const { verdict, blocking, notes, seeds, variant } = gate;
  // A red test would fail the job in most CI systems, which a gate that is not blocking must never do.
  const outcome = verdict === 'fail' && blocking ? 'failure' : 'skipped';
  return {
    name: `${formatName(gate)}${showVariant ? ` (${variant})` : ''}`,
    outcome: verdict === 'pass' ? undefined : outcome,
    message: `${verdict}${blocking ? '' : ' (not blocking)'}: ${formatValue(gate)}, needs ${formatThreshold(gate)}`,
    details: [
      `Interval: ${formatInterval(gate)}. Games: ${formatGames(gate)}.`,
      ...notes,
      ...(seeds.length > 0 ? [`Seeds: ${seeds.join(', ')}`] : []),
    ],
  };
}

function manualCase(question: string): TestCase {
  return { name: question, outcome: 'skipped', message: 'open: only a playtest can answer this', details: [] };
}

function errorCase(error: MatchError): TestCase {
  const { message, log, command } = error;
  return {
    name: describeMatch(error),
    outcome: 'error',
    message,
    details: [...(log ? [log] : []), `To repeat it: ${command}`],
  };
}

function testCase(suite: string, { name, outcome, message, details }: TestCase): Markup {
  const type = outcome !== 'skipped' && xml` type="${outcome === 'error' ? 'error' : 'fail'}"`;
  const body = outcome
    ? xml`<${outcome} message="${message}"${type}>${details.join('\n')}</${outcome}>`
    : xml`<system-out>${[message, ...details].join('\n')}</system-out>`;
  return xml`    <testcase classname="${suite}" name="${name}" time="0">${body}</testcase>\n`;
}

/** A test case for each gate and manual check, and for each of the first matches that crashed or hung. */
export function formatJunit({
  batch,
  gates,
  errors,
  partial,
  manual_checks: checks = [],
}: Pick<BatchResult, 'batch' | 'gates' | 'errors' | 'partial' | 'manual_checks'>): string {
  const showVariant = gates.some(({ variant }) => variant !== 'base');
  const unfinished: TestCase = {
    name: 'every match is played',
    outcome: 'skipped',
    message: 'inconclusive: the batch is partial',
    details: [],
  };
  const cases = [
    ...gates.map((gate) => gateCase(gate, showVariant)),
    ...checks.map(({ question }) => manualCase(question)),
    ...errors.map(errorCase),
    ...(partial ? [unfinished] : []),
  ];
  const count = (outcome: Outcome): number => cases.filter((one) => one.outcome === outcome).length;
  const totals = xml`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="0"`;
  // Without the batch's id, so that a CI system can follow a gate from one run to the next.
  const suite = batch.replace(/-\d+$/, '');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    xml`<testsuites name="autoplay" ${totals}>`.text,
    xml`  <testsuite name="${suite}" ${totals}>`.text,
    xml`${cases.map((one) => testCase(suite, one))}  </testsuite>`.text,
    '</testsuites>\n',
  ].join('\n');
}
