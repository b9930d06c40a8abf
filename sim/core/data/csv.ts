// A table is a list of rows, each a mapping by column. Its cells are read as a spreadsheet shows them.
import { type Cell, readGrid } from './csv-rows.ts';
import { booleanOf, inDigits, spellBoolean } from './spelling.ts';
import {
  keyedBy,
  Literal,
  type Mapping,
  newMapping,
  numberAt,
  numberRepeats,
  type Reading,
  type Spelling,
} from './tree.ts';

type Mark = NonNullable<Reading['decimal']>;

const numberPattern = (mark: string, thousands: string): RegExp =>
  new RegExp(
    `^[-+]?(?:(?:0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${thousands}' ]\\d{3})+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[-+]?\\d+)?\\s?%?$`,
    'i',
  );

/** A leading 0 makes a code, such as 007, and no number. */
const NUMBER: Readonly<Record<Mark, RegExp>> = { point: numberPattern('.', ','), comma: numberPattern(',', '.') };
const MARKS = ['point', 'comma'] as const;

const BRACKETED = /^\((\d[\d.,']*)\)$/;
const TRAILING_MINUS = /^(\d[\d.,']*)-$/;

/** A cell with ordinary digits and spaces, and with a minus in front where accountants put it elsewhere. */
function usualForm(text: string): string {
  const ascii = /[^ -~]/.test(text)
    ? text.replace(/[\s０-９．，－％]/g, (wide) => wide.normalize('NFKC')).replace('−', '-')
    : text;
  return ascii.replace(BRACKETED, '-$1').replace(TRAILING_MINUS, '-$1');
}

/** The decimal mark of the cells that can be read in only one way, if they agree. */
function markOf(cells: readonly Cell[]): Mark | undefined {
  const proven = new Set<Mark>();
  for (const cell of cells) {
    const text = usualForm(cell.text);
    const fitting = /[.,]/.test(text) ? MARKS.filter((mark) => NUMBER[mark].test(text)) : [];
    if (fitting.length === 1) proven.add(fitting[0]);
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

function numberIn(text: string, mark: Mark): number {
  const digits = text.replace(mark === 'point' ? /[,'\s%]/g : /[.'\s%]/g, '').replace(',', '.');
  return text.endsWith('%') ? shifted(Number(digits), -2) : Number(digits);
}

/** Moves the decimal point by the exponent, since 45.1 / 100 is not the double that 0.451 is. */
function shifted(value: number, places: number): number {
  const [mantissa, exponent] = value.toExponential().split('e');
  return Number(`${mantissa}e${Number(exponent) + places}`);
}

function spelling(mark: Mark, needsQuotes: boolean): Spelling {
  return (value, old) => {
    const decimals = (mark === 'point' ? /\.(\d+)/ : /,(\d+)/).exec(old)?.[1].length ?? 0;
    const percent = /\s?%$/.exec(old)?.[0] ?? '';
    const digits = inDigits(shifted(Number(value), percent ? 2 : 0), decimals);
    const negative = BRACKETED.test(old) ? '($1)' : TRAILING_MINUS.test(old) ? '$1-' : '-$1';
    const text =
      digits.replace('.', mark === 'comma' ? ',' : '.').replace(/^-(.*)/, negative) + percent.replace(/\s/, ' ');
    return needsQuotes && text.includes(',') ? `"${text}"` : text;
  };
}

/** Reads the cells of one column. */
function columnReader(cells: readonly Cell[], delimiter: string, usual: Mark | undefined, reading: Reading) {
  const filled = cells.filter(({ text }) => text !== '');
  const isNumber = ({ text }: Cell): boolean => MARKS.some((mark) => NUMBER[mark].test(usualForm(text)));
  // Beside 1,2,3, the cell 1,2 is a list too.
  const holdsLists = filled.some((cell) => /^[-\d., ]+,[-\d., ]+$/.test(cell.text) && !isNumber(cell));
  let numbers: number | undefined;
  const holdsNumbers = (): boolean => {
    numbers ??= filled.filter(isNumber).length;
    return 2 * numbers > filled.length;
  };
  const isSwitch = filled.every(({ text }) => booleanOf(text) !== undefined);
  const known = reading.decimal ?? (holdsLists ? 'point' : (markOf(filled) ?? usual));
  const spellings = new Map(MARKS.map((mark) => [mark, [spelling(mark, delimiter === ','), spelling(mark, false)]]));
  return ({ text, start, isQuoted }: Cell): unknown => {
    const end = start + text.length;
    const boolean = isSwitch || /^(?:true|false)$/i.test(text) ? booleanOf(text) : undefined;
    if (boolean !== undefined) return new Literal(boolean, start, end, spellBoolean);
    const digits = usualForm(text);
    const fitting = (known ? [known] : MARKS).filter((mark) => NUMBER[mark].test(digits));
    if (fitting.length === 0) {
      if (/^\W{0,2}\d[\d.,\s]*\W{0,2}$/.test(text))
        reading.remark(start, 'A cell with digits that spell no plain number, such as 007 or $5, is text.');
      else if (text !== '' && holdsNumbers())
        reading.remark(start, 'A word in a column of numbers, such as n/a or #REF!, is text, and no knob.');
      return text === '' ? null : text;
    }
    // Where semicolons part the cells, either mark is common.
    const isOpen = fitting.length > 1 && (delimiter === ';' || digits.includes(','));
    if (isOpen && /[.,]/.test(digits)) {
      const readings = `${text.replace(',', '.')} or ${text.replace(/[.,]/, '')}`;
      throw reading.fault(start, `"${text}" could be ${readings}. Under data, write decimal: point or decimal: comma.`);
    }
    const spell = (spellings.get(fitting[0]) as Spelling[])[Number(isQuoted)];
    const number = numberAt(numberIn(digits, fitting[0]), start, end, spell, reading);
    if (number instanceof Literal) number.isInteger = isOpen && !text.endsWith('%');
    if (isOpen)
      reading.remark(start, 'No cell shows the decimal mark, so numbers stay whole until data has a decimal.');
    return number;
  };
}

/** The column that names the rows: id, name, or else the first, unless that holds values like the others. */
function keyColumnOf(names: readonly string[], rows: readonly Mapping[], hasHeader: boolean): string | undefined {
  const named = [/^id$/i, /^name$/i].map((word) => names.find((name) => word.test(name))).find(Boolean);
  if (named !== undefined || names.length < 2) return named;
  const numbers = rows.map((row) => row[names[0]]).filter((cell) => cell instanceof Literal);
  const areLabels = hasHeader && rows.length > 1 && numbers.every(({ value }) => Number.isInteger(value));
  return numbers.length === 0 || numbers.length < rows.length / 2 || areLabels ? names[0] : undefined;
}

export function readCsv(reading: Reading): unknown {
  const { delimiter, header, rows } = readGrid(reading);
  const columns: Cell[][] = header?.map(() => []) ?? [];
  for (const row of rows) {
    for (const [at, cell] of row.entries()) {
      columns[at] ??= [];
      columns[at].push(cell);
    }
  }
  const titles = columns.map((_, at) => header?.[at]?.text.replace(/\s*[\r\n]\s*/g, ' ') ?? '');
  const names = numberRepeats(
    titles.map((title, at) => (at === 0 ? title.replace(/^#\s*(?=\S)/, '') : title) || `${at}`),
  );
  const usual = markOf(columns.flat());
  // A separator at the end of each line makes no column.
  const readers = columns.map((cells, at) =>
    titles[at] || cells.some(({ text }) => text !== '') ? columnReader(cells, delimiter, usual, reading) : undefined,
  );
  const records = rows.map((row) => {
    const record = newMapping();
    for (const [at, cell] of row.entries()) if (readers[at]) record[names[at]] = readers[at](cell);
    return record;
  });
  const key = keyColumnOf(names, records, header !== undefined);
  return key === undefined ? records : keyedBy(records, key);
}
