import type { CheckResult, Finding } from '../../batch/conformance/results.ts';
import { plain, type Style, wrap } from './style.ts';

const LOG_LINES = 8;
const INDENT = 4;

const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function formatFinding({ message, mend, seed, players, log }: Finding, style: Style): string[] {
  const match = seed === undefined ? '' : `Seed ${seed}, players ${players?.join(', ')}: `;
  const logLines = log?.trimEnd().split('\n').slice(-LOG_LINES) ?? [];
  return [
    ...wrap(match ? match + message : sentence(message), INDENT, style),
    ...logLines.map((line) => style.colors.dim(`${' '.repeat(INDENT)}│ ${plain(line)}`)),
    ...wrap(`To mend it: ${mend}`, INDENT, style),
  ];
}

export function formatCheck({ game, version, matches, checks, findings }: CheckResult, style: Style): string {
  const { colors } = style;
  const marks = { pass: colors.green('✓ pass   '), fail: colors.red('✗ fail   '), skipped: colors.dim('- skipped') };
  const lines = checks.flatMap(({ kind, name, verdict }) => [
    `${marks[verdict]}  ${verdict === 'skipped' ? colors.dim(name) : name}`,
    ...findings.filter((finding) => finding.kind === kind).flatMap((finding) => formatFinding(finding, style)),
  ]);
  const count = (number: number, one: string, many: string): string => `${number} ${number === 1 ? one : many}`;
  const verdict =
    findings.length === 0
      ? `${colors.bold(colors.green('PASS'))}  Nothing was found.`
      : `${colors.bold(colors.red('FAIL'))}  ${count(findings.length, 'finding', 'findings')}.`;
  const heading = `${colors.bold(plain(game))} v${plain(version)} · ${count(matches, 'match', 'matches')} played`;
  return [heading, '', ...lines, '', verdict].join('\n');
}
