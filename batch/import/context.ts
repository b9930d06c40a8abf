import type { Numbering } from './numbering.ts';
import type { Row } from './sorted-games.ts';
import type { Stage } from './stage.ts';
import type { Table } from './table.ts';

/** All that is known once every file is staged. */
export class Context {
  constructor(
    readonly stage: Stage,
    readonly tables: readonly Table[],
    readonly numbering: Numbering,
  ) {}

  place({ file, line }: Row): string {
    return this.tables[file].place(line);
  }

  warn(message: string, row: Row): void {
    this.stage.remarks.warnings.add(message, this.place(row));
  }
}
