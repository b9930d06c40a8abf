import type { TuneResult } from '../../analysis/tune/results.ts';
import { conflictSentences, tuneSentence } from '../tune-wording.ts';
import { formatMarkdown, MARKS } from './batch.ts';
import { document, list, table, text } from './syntax.ts';

export function formatTuneMarkdown(result: TuneResult): string {
  const { experiment, verdict, knobs, notes, confirmation } = result;
  const rows = knobs.map(({ name, from, to }) => [text(name), String(from), `**${to}**`]);
  return document([
    `## ${MARKS[verdict]} Tuning ${text(experiment)}: ${verdict}`,
    `**${tuneSentence(result)}**`,
    verdict !== 'error' && table(['Knob', 'From:', verdict === 'pass' ? 'To:' : 'Nearest miss:'], rows),
    list([...conflictSentences(result), ...notes].map(text)),
    confirmation && formatMarkdown(confirmation).trimEnd(),
  ]);
}
