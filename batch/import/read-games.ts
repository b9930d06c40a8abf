import { InputError } from '../../sim/core/input-error.ts';
import { withWorkspace } from '../store/workspace.ts';
import { refuseCopies } from './copies.ts';
import { findFiles } from './find-files.ts';
import { readFile } from './formats/read-file.ts';
import { assembleMatch, type ImportedMatch } from './games/assemble.ts';
import { withClosingMerged } from './games/closing.ts';
import { Context } from './games/context.ts';
import { withSeatsFollowed } from './games/list-seats.ts';
import { planNumbering } from './games/numbering.ts';
import { sortedGames } from './games/sorted-games.ts';
import { LogFile } from './log-file.ts';
import type { ReadOptions } from './options.ts';
import { settleBothViews } from './shapes/both-views.ts';
import { Reshaper } from './shapes/reshape.ts';
import { Stage } from './staging/stage.ts';
import type { ColumnSummary, FileSummary } from './summary.ts';

export interface ReadLogs {
  context: Context;
  files: FileSummary[];
  columns: ColumnSummary[];
  /** The games in order of their seeds, some at a time. */
  games: AsyncIterable<ImportedMatch[]>;
}

async function* gamesOf(context: Context): AsyncGenerator<ImportedMatch[]> {
  const { stage } = context;
  for await (const games of sortedGames(context)) {
    stage.options.signal?.throwIfAborted();
    yield games.flatMap((given) => {
      const rows = withClosingMerged(withSeatsFollowed(given, context), context);
      if (rows.length > 0) return [assembleMatch(rows, context)];
      stage.remarks.leftOut.add('Endings of games that have no other rows.', context.place(given[0]));
      context.warn('Endings of games that have no other rows were left out.', given[0]);
      return [];
    });
  }
}

/** Runs `work` on the games in some files and folders: the one way from logs to matches. */
export function readLogs<Result>(
  paths: readonly string[],
  options: ReadOptions,
  work: (logs: ReadLogs) => Promise<Result>,
): Promise<Result> {
  return withWorkspace(async (store, folder) => {
    // Small row groups, so that one of a wide table fits in memory.
    await store.run(`ATTACH ':memory:' AS staged (ROW_GROUP_SIZE 16384); USE staged`);
    const stage = new Stage(store, options);
    const reshaper = new Reshaper(stage);
    const whole = options.isOneGame && { gameId: 'match', tags: {}, isFound: true };
    const logs = findFiles(paths, stage.remarks).map(
      (found, index) => new LogFile({ ...found, ...whole }, index, reshaper),
    );
    const files: FileSummary[] = [];
    let refusal: InputError | undefined;
    for (const log of logs) {
      const read = await readFile(log, { store, folder });
      if (read instanceof InputError) refusal ??= read;
      else files.push(read);
    }
    if (files.length === 0) throw refusal;
    reshaper.finish();
    if (!options.separateFiles && !options.isOneGame) refuseCopies(logs);
    const columns = await stage.finish();
    await settleBothViews(stage, logs);
    if (!stage.hasOutcomes) {
      stage.remarks.warnings.add(
        'No column says who won, so the winners are unknown. Name one with --map winner=COLUMN or --map won=COLUMN, or with --map payoff=METRIC if the highest wins.',
        files[0].path,
      );
    }
    const context = await Context.read(stage, logs, await planNumbering(stage));
    return work({ context, files, columns, games: gamesOf(context) });
  });
}
