import { tableOf } from '../../batch/store/tables.ts';
import type { BatchResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import type { MatchLine, MatchTable } from './data.ts';
import { readFinishedLines } from './match-lines.ts';
import type { Sampling } from './sampling.ts';

const MOST_LINES = 10_000;
const MOST_SEATS_LISTED = 80_000;

/** The seeds that the page links to. */
export function namedSeeds({ gates }: BatchResult): number[] {
  return [...new Set(gates.flatMap(({ seeds }) => seeds))];
}

function markCauses(lines: readonly MatchLine[], { gates }: BatchResult): void {
  const variants = new Set(lines.map(({ variant }) => variant));
  const bySeed = new Map<number, MatchLine[]>(gates.flatMap(({ seeds }) => seeds).map((seed) => [seed, []]));
  for (const line of lines) bySeed.get(line.seed)?.push(line);
  for (const { name, variant, seeds } of gates) {
    for (const line of seeds.flatMap((seed) => bySeed.get(seed) ?? [])) {
      // A gate over several variants at once goes by a name that is none of theirs.
      const applies = line.variant === variant || !variants.has(variant);
      if (applies && !line.behind.includes(name)) line.behind.push(name);
    }
  }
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
  markCauses(table.lines, result);
  return table;
}
