import { tableOf } from '../../batch/store/tables.ts';
import type { BatchResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import { markCauses } from './causes.ts';
import type { MatchTable } from './data.ts';
import { readFinishedLines } from './match-lines.ts';
import type { Sampling } from './sampling.ts';

const MOST_LINES = 10_000;
const MOST_SEATS_LISTED = 80_000;

/** The seeds that the page links to. */
export function namedSeeds({ gates, findings }: BatchResult): number[] {
  return [...new Set([...gates, ...findings].flatMap(({ seeds }) => seeds))];
}

/** Every finished match; or in a large batch, those with a named seed and then the first. */
export async function readMatchTable(scope: Scope, result: BatchResult, sampling: Sampling): Promise<MatchTable> {
  const most = Math.min(MOST_LINES, Math.floor(MOST_SEATS_LISTED / scope.queries.shape.seats));
  let wanted = 'true';
  if (result.games.played > most) {
    wanted = `match_id IN (
      SELECT match_id FROM ${tableOf(scope.batch.id, 'matches')}
      ORDER BY seed IN (${[-1, ...namedSeeds(result)].join(', ')}) DESC, match_id LIMIT ${most})`;
    sampling.note(
      `The table lists ${most.toLocaleString('en-US')} of ${counted(result.games.played, 'match', 'matches')}: those with a seed that this page names, and then the first.`,
    );
  }
  const table = await readFinishedLines(scope, wanted);
  await markCauses(scope, table.lines, result.gates);
  return table;
}
