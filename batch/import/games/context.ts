import { type BatchFacts, parseBatchFacts } from '../batch-facts.ts';
import type { LogFile } from '../log-file.ts';
import type { Stage } from '../staging/stage.ts';
import { noWinnerIn } from '../winner-words.ts';
import type { Numbering } from './numbering.ts';
import { WinnerReader } from './winner.ts';
import { describeWinnerColumn } from './winner-column.ts';

export interface RowPlace {
  /** The index of its file. */
  file: number;
  line: number;
}

/** All that is known once every file is staged. */
export class Context {
  /** What an export says of its batch. */
  readonly facts?: BatchFacts;

  private constructor(
    readonly stage: Stage,
    readonly files: readonly LogFile[],
    readonly numbering: Numbering,
    readonly winners: WinnerReader,
    /** Whether some rows say outright that a seat lost or a game was drawn, so that a blank says nothing. */
    readonly statesDraws: boolean,
    /** The reasons that games with a winner have. */
    readonly winningReasons: ReadonlySet<string>,
  ) {
    this.facts = stage.facts && parseBatchFacts(stage.facts.text, stage.facts.place);
  }

  static async read(stage: Stage, files: readonly LogFile[], numbering: Numbering): Promise<Context> {
    const column = await describeWinnerColumn(stage, numbering);
    const winners = new WinnerReader(column, stage, numbering.view === 'solo' && column.holds === 'result');
    const isWon = `(${stage.sql('won')} = 1 OR ${stage.sql('winner')} IS NOT NULL)`;
    const reasons = (await stage.distinct('reason', isWon)).filter(
      (reason) => noWinnerIn(reason) !== 'draw' && noWinnerIn(reason) !== 'capped',
    );
    const statesDraws =
      column.texts.some((text) => noWinnerIn(text) === 'draw') ||
      (await stage.distinct<number>('won')).some((won) => won !== 1);
    return new Context(stage, files, numbering, winners, statesDraws, new Set(reasons));
  }

  place({ file, line }: RowPlace): string {
    return this.files[file].place(line);
  }

  warn(message: string, row: RowPlace): void {
    this.stage.remarks.warnings.add(message, this.place(row));
  }
}
