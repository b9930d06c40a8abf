import { createRequire } from 'node:module';
import { spellBoolean, spellNumber } from './spelling.ts';
import { addEntry, Literal, type Mapping, newMapping, numberAt, type Reading, textAt } from './tree.ts';

/** Strings and the other comments are matched to be passed over. */
const HASH_COMMENT = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(#.*)/g;

/** Some engines take # for a comment too. Spaces in its place move no offset. */
function withoutHashComments(text: string): string {
  if (!text.includes('#')) return text;
  return text.replace(HASH_COMMENT, (match, comment) => (comment ? ' '.repeat(match.length) : match));
}

/** JSON, with comments and trailing commas or without. */
export function readJson(reading: Reading): unknown {
  const { visit, printParseErrorCode }: typeof import('jsonc-parser') = createRequire(import.meta.url)('jsonc-parser');
  const top: unknown[] = [];
  /** The containers that have not ended, each with the key that its next value is for. */
  const open: { node: Mapping | unknown[]; key: string; offset: number }[] = [];
  const begin = (node: Mapping | unknown[]): void => void open.push({ node, key: '', offset: 0 });
  const add = (value: unknown): void => {
    const { node, key, offset } = open[open.length - 1];
    if (Array.isArray(node)) node.push(value);
    else addEntry(node, key, value, offset, reading);
  };
  const end = (): void => add(open.pop()?.node);
  begin(top);
  visit(
    withoutHashComments(reading.text),
    {
      onObjectBegin: () => begin(newMapping()),
      onArrayBegin: () => begin([]),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key, offset) => Object.assign(open[open.length - 1], { key, offset }),
      onLiteralValue(value, offset, length) {
        if (typeof value === 'number') add(numberAt(value, offset, offset + length, spellNumber, reading));
        else if (typeof value === 'string') add(textAt(value, offset, reading));
        else add(typeof value === 'boolean' ? new Literal(value, offset, offset + length, spellBoolean) : value);
      },
      onError(code, offset, length) {
        const found = reading.text.slice(offset, offset + Math.min(length, 30)).split(/[\r\n]/)[0];
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const place = found ? `at ${JSON.stringify(found)}` : 'at its end';
        throw reading.syntaxFault(offset, `this is not valid JSON: ${problem.toLowerCase()} ${place}.`);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return top[0] ?? null;
}
