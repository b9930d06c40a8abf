import { createRequire } from 'node:module';
import { InputError } from './input-error.ts';
import { lineAt } from './text-file.ts';

function countKeys(node: unknown): number {
  if (typeof node !== 'object' || node === null) return 0;
  const values = Object.values(node);
  return values.reduce((keys: number, value) => keys + countKeys(value), Array.isArray(node) ? 0 : values.length);
}

/** Gives nothing where the text is not JSON, or has a key twice, of which JSON.parse keeps the last without a word. */
function parseFlawless(text: string): unknown {
  try {
    const content: unknown = JSON.parse(text);
    const colons = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^":]+/g, '').length;
    return colons === countKeys(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** A YAML parser names the line of a fault. It is far slower, and every worker would wait for it to load. */
function parseNamingFaults(file: string, text: string): unknown {
  const { parseDocument }: typeof import('yaml') = createRequire(import.meta.url)('yaml');
  const document = parseDocument(text, { schema: 'json', prettyErrors: false });
  const [fault] = document.errors;
  if (!fault) return document.toJS();
  const pasted = text.search(/^[ \t]*(```|\/[/*])/m);
  if (pasted >= 0) {
    throw new InputError(`${file}:${lineAt(text, pasted)}: JSON has no comments or Markdown fences. Remove this one.`);
  }
  throw new InputError(`${file}:${lineAt(text, fault.pos[0])}: this is not valid JSON: ${fault.message}.`);
}

export function parseJsonFile(file: string, text: string): unknown {
  return parseFlawless(text) ?? parseNamingFaults(file, text);
}
