import type { ReplayResult } from '../../analysis/replay-result.ts';
import { describeMatch, describeOutcome, replayRemarks, replaySentence, replayVerdict } from '../replay-wording.ts';
import { plain, type Style, wrap } from './style.ts';

const MOST_OUTPUT_LINES = 40;

export function formatReplay(result: ReplayResult, style: Style): string {
  const { batch, status, digest, outcome, fault, output, report } = result;
  const { colors } = style;
  const ink = replayVerdict(result) === 'pass' ? colors.green : colors.red;
  const printed = fault && output.trim() ? output.trimEnd().split(/\r?\n/).slice(-MOST_OUTPUT_LINES) : [];
  const heading = [colors.bold(plain(batch)), plain(describeMatch(result)), digest && `digest ${digest.slice(0, 12)}`];
  return [
    heading.filter(Boolean).join(colors.dim(' · ')),
    outcome ? plain(describeOutcome(outcome)) : colors.red(plain(fault ?? '')),
    ...printed.map((line) => colors.dim(`    │ ${plain(line)}`)),
    '',
    `${colors.bold(ink(status.toUpperCase()))}  ${replaySentence(result)}`,
    ...replayRemarks(result).flatMap((remark) => wrap(remark, 4, style)),
    ...(report ? [`Viewer: ${plain(report)}`] : []),
  ].join('\n');
}
