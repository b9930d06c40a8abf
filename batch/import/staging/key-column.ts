import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { DRAWN, flagValue, isMissing, isMissingNumber, LOST, plainId, quoted } from '../cells.ts';
import type { InnerKey, Key } from '../column-names.ts';
import type { LogFile } from '../log-file.ts';
import type { ColumnSummary, Remarks } from '../summary.ts';
import { noWinnerIn } from '../winner-words.ts';
import { NumberReader } from './numbers.ts';
import { Spellings } from './spellings.ts';

const HIGHEST = { turn: LIMITS.turns, rotation: LIMITS.seats - 1 };
/** What a spreadsheet or a data frame makes of a long id. */
const ROUNDED_ID = /^\d[.,]\d+e\+[1-9]\d$/i;

/** One of the columns that autoplay knows. */
export class KeyColumn {
  private lastText?: string;
  private lastValue?: string | number;
  private readonly reader = new NumberReader();
  private readonly spellings = new Spellings();

  constructor(
    readonly header: string,
    readonly key: Key | InnerKey,
  ) {}

  settle(missing: number, { warnings }: Remarks): ColumnSummary {
    if (this.key === 'turn') this.reader.checkDoubts(Infinity, { point: 0, comma: 0 });
    this.spellings.warnOfTwins(this.header, warnings);
    return { column: this.header, name: this.key, kind: 'key', missing };
  }

  /** A cell's value, or nothing if it is missing. */
  read(text: string, source: LogFile, line: number): string | number | undefined {
    // Rows mostly repeat the keys of the row above.
    if (text !== this.lastText) [this.lastValue, this.lastText] = [this.parse(text, source, line), text];
    return this.lastValue;
  }

  private parse(text: string, source: LogFile, line: number): string | number | undefined {
    switch (this.key) {
      case 'turn':
      case 'rotation':
        return isMissing(text) ? undefined : this.wholeNumber(text, HIGHEST[this.key], source, line);
      case 'won':
        return this.flag(text, source, line);
      case 'capped':
      case 'open_ended':
      case 'first':
      case 'drawn': {
        const flag = this.flag(text, source, line);
        return flag === undefined ? undefined : Number(flag === 1);
      }
      case 'rank':
      case 'payoff':
        return this.reader.read(text, source, line);
      case 'winner':
      case 'plays_as':
        return isMissing(text) ? undefined : plainId(text);
      case 'game':
      case 'seed':
        return this.id(text, source, line);
      case 'event_log':
      case 'batch':
      case 'side':
        return text;
      default:
        if (isMissing(text) && (this.key === 'reason' || this.key === 'seat')) return undefined;
        this.spellings.add(text, source.path, line);
        return this.key === 'seat' ? plainId(text) : text;
    }
  }

  private id(text: string, source: LogFile, line: number): string | undefined {
    if (!ROUNDED_ID.test(text)) return isMissing(text) ? undefined : plainId(text);
    throw new InputError(
      `${source.path}:${line}: the id ${quoted(text)} has been rounded, which can run games together. Save the column as text.`,
    );
  }

  private wholeNumber(text: string, highest: number, source: LogFile, line: number): number {
    const number = /^\d+$/.test(text) ? Number(text) : this.reader.read(text, source, line);
    if (number !== undefined && Number.isInteger(number) && number >= 0 && number <= highest) return number;
    throw new InputError(
      `${source.path}:${line}: the ${this.key} is ${quoted(text)}. Give a whole number from 0 to ${highest}, or remove the row.`,
    );
  }

  private flag(text: string, source: LogFile, line: number): number | undefined {
    const flag = flagValue(text) ?? this.reader.read(text, source, line);
    if (flag === 0 || flag === 1 || flag === DRAWN || (flag === LOST && !text.includes('1'))) return flag;
    if (isMissingNumber(text)) return undefined;
    const nobody = this.key === 'won' && noWinnerIn(text);
    if (nobody) return nobody === 'draw' ? DRAWN : undefined;
    throw new InputError(
      `${source.path}:${line}: ${quoted(this.header)} is ${quoted(text)}. Give 1 or 0, true or false, or yes or no.${this.key === 'won' ? ` If it names the winner, pass --map winner=${quoted(this.header)}.` : ''}`,
    );
  }
}
