import type { DataEdit, GameFiles } from '../game.ts';
import { InputError } from '../input-error.ts';
import type { KnobValue, KnobValues } from '../knobs.ts';
import type { Changes, DataFile } from './data-file.ts';
import type { Literal } from './tree.ts';

export interface DataValue {
  file: DataFile;
  literal: Literal;
}

/** Where each knob of a game's data stands, for built-in games, modules and processes alike. */
export class DataValues implements GameFiles {
  readonly byName = new Map<string, DataValue>();
  private readonly places = new Map<string, string[]>();

  /** Each is said once, however many files it holds of. */
  get remarks(): string[] {
    return [...this.places].map(([text, [first, ...others]]) => {
      const more = others.length > 0 ? `, and ${others.length} more ${others.length > 1 ? 'files' : 'file'}` : '';
      return `${first}${more}: ${text}`;
    });
  }

  remark(place: string, text: string): void {
    if (!this.places.get(text)?.push(place)) this.places.set(text, [place]);
  }

  /** Keeps what a file says of how it was read. */
  takeRemarks(file: DataFile): void {
    for (const [text, offset] of file.remarks) this.remark(file.placeOf(offset), text);
  }

  fileOf(knob: string): string | undefined {
    return this.byName.get(knob)?.file.path;
  }

  placeOf(knob: string): string | undefined {
    const value = this.byName.get(knob);
    return value?.file.placeOf(value.literal.start);
  }

  /** By file, the values that are not as it has them. */
  changesOf(knobs: KnobValues): Map<DataFile, Changes> {
    const changes = new Map<DataFile, Map<Literal, KnobValue>>();
    for (const [name, value] of Object.entries(knobs)) {
      const { file, literal } = this.byName.get(name) ?? {};
      if (file && value !== literal?.value) changes.set(file, (changes.get(file) ?? new Map()).set(literal, value));
    }
    return changes;
  }

  edits(knobs: KnobValues): DataEdit[] {
    const stray = Object.keys(knobs).find((name) => !this.byName.has(name));
    if (stray !== undefined) throw new InputError(`${stray} stands in none of your data files.`);
    const byPath = [...this.changesOf(knobs)].sort(([a], [b]) => (a.path < b.path ? -1 : 1));
    return byPath.map(([file, changes]) => ({
      path: file.path,
      before: file.bytes,
      after: file.edited(changes),
      lines: file.changedLines(changes),
    }));
  }
}
