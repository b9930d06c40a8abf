import type { BatchResult, GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import {
  formatFlipRisk,
  formatGames,
  formatInterval,
  formatName,
  formatThreshold,
  formatValue,
  verdictSentence,
} from '../figures.ts';
import { rangeSentences } from '../study-wording.ts';
import { differenceTable } from './comparison.ts';
import { codeBlock, document, list, table, text } from './syntax.ts';

export const MARKS = { pass: '✅', fail: '❌', inconclusive: '❔', error: '💥' } as const;
/** GitHub drops a step summary of over 1 MiB. */
const MOST_GATES = 200;
const MOST_FINDINGS = 20;
const MOST_ERRORS = 5;
const MOST_SEEDS = 10;

function studyBlocks({ effects = [], sweep }: BatchResult): string[] {
  const rows = effects
    .filter(({ clear }) => clear)
    .slice(0, MOST_GATES)
    .map((effect) => {
      const change = { ...effect, change: 'absolute' as const };
      return [
        text(formatName({ name: effect.gate, group: effect.group })),
        text(effect.lever),
        formatValue(change),
        formatInterval(change),
      ];
    });
  const clearEffects =
    rows.length > 0 ? table(['Gate', 'Lever', 'Clear effect:', 'Interval'], rows) : 'No lever has a clear effect.';
  return [effects.length > 0 ? clearEffects : '', list(sweep ? rangeSentences(sweep).map(text) : [])];
}

function gateBlocks(all: readonly GateResult[]): string[] {
  if (all.length === 0) return [];
  const passes = ({ verdict }: GateResult): number => Number(verdict === 'pass');
  const gates = all.length > MOST_GATES ? all.toSorted((a, b) => passes(a) - passes(b)).slice(0, MOST_GATES) : all;
  const showVariant = gates.some(({ variant }) => variant !== 'base');
  const label = (gate: GateResult): string => text(`${formatName(gate)}${showVariant ? ` (${gate.variant})` : ''}`);
  const rows = gates.map((gate) => [
    `${MARKS[gate.verdict]} ${gate.verdict}${gate.blocking ? '' : ', not blocking'}`,
    label(gate),
    `**${formatValue(gate)}**`,
    formatThreshold(gate),
    formatInterval(gate),
    formatGames(gate),
    text(formatFlipRisk(gate)),
  ]);
  const remarks = gates.flatMap((gate) => {
    const seeds = gate.seeds.length > 0 ? [`Seeds: ${gate.seeds.slice(0, MOST_SEEDS).join(', ')}.`] : [];
    const sentences = [...gate.notes, ...seeds];
    return sentences.length > 0 ? [`**${label(gate)}**: ${text(sentences.join(' '))}`] : [];
  });
  return [
    table(['Verdict', 'Gate', 'Value:', 'Needs', 'Interval', 'Games:', 'Flip risk:'], rows),
    all.length > gates.length
      ? `${all.length - gates.length} more are left out; those that do not pass come first.`
      : '',
    list(remarks),
  ];
}

function manualBlocks({ manual_checks: checks = [] }: BatchResult): string[] {
  return checks.length > 0
    ? ['### Manual checks', list(checks.map(({ question }) => `**open**: ${text(question)}`))]
    : [];
}

function baselineBlocks({ baseline }: BatchResult): string[] {
  if (!baseline) return [];
  const { file, turned, blame } = baseline;

  return [
    '### Since the baseline',
    text(turned.length > 0 ? `Turned since ${file}: ${turned.join(', ')}.` : `No gate has turned since ${file}.`),
    differenceTable(baseline, ['Baseline', 'Now']),
    blame ? `**${text(blame.message)}**` : '',
  ];
}

function findingBlocks({ findings }: BatchResult): string[] {
  const items = findings
    .slice(0, MOST_FINDINGS)
    .map(({ message, seeds, variant = 'base' }) =>
      text(
        `${variant === 'base' ? '' : `In ${variant}: `}${message}${seeds.length > 0 ? ` Seeds: ${seeds.join(', ')}.` : ''}`,
      ),
    );
  const more = findings.length > MOST_FINDINGS ? [`… and ${findings.length - MOST_FINDINGS} more, in the report.`] : [];
  return items.length > 0 ? ['### Findings', list([...items, ...more])] : [];
}

function errorBlocks({ errors }: BatchResult): string[] {
  const blocks = errors
    .slice(0, MOST_ERRORS)
    .flatMap(({ seed, message, log, command }) => [
      `**Seed ${seed}**: ${text(message)}`,
      codeBlock(`${log ? `${log.trimEnd()}\n\n` : ''}${command}`),
    ]);
  return blocks.length > 0 ? ['### Errors', ...blocks] : [];
}

/** A summary for a pull request or a CI job. */
export function formatMarkdown(result: BatchResult): string {
  const { batch, verdict, game, games, digest } = result;
  const facts = [
    text(game.version ? `${game.name} v${game.version}` : game.name),
    `${counted(games.played, 'game')}, ${games.capped.toLocaleString('en-US')} capped`,
    digest === null ? 'partial' : `digest \`${digest.slice(0, 12)}\``,
  ];
  return document([
    `## ${MARKS[verdict]} ${text(batch)}: ${verdict}`,
    `**${verdictSentence(result)}** ${facts.join(' · ')}`,
    ...studyBlocks(result),
    ...gateBlocks(result.gates),
    ...manualBlocks(result),
    ...baselineBlocks(result),
    ...findingBlocks(result),
    ...errorBlocks(result),
  ]);
}
