import { type Document, isAlias, isCollection, isMap, isScalar, type Node, visit, type YAMLError } from 'yaml';
import { LIMITS } from './limits.ts';

export interface YamlFault {
  offset: number;
  problem: string;
}

const QUOTE_HINT = 'An expression or argument with a comma, a brace or a colon needs quotes around all of it.';

const SYNTAX_HINTS: Readonly<Record<string, string>> = {
  DUPLICATE_KEY: 'Keep one of the two.',
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Check the indentation, and that every bracket is closed.',
  MULTIPLE_DOCS: 'Remove the "---" line.',
};

/** What pasting brings along. YAML's own words for these name no cause. */
const PASTED: readonly [RegExp, string][] = [
  [/^```/m, 'this line is a Markdown fence. Remove it, and the closing one.'],
  [/^\s*\/[/*]/m, 'a comment cannot begin with "/". Begin it with "#", or remove it.'],
  [/(?:^ *|:|^ *-)\u00A0/m, 'this line has a no-break space. Type an ordinary one in its place.'],
];

/** In brackets or braces, YAML takes the brace of a bare `${env:NAME}` for its own. */
export function quotingHint(line: string): string {
  const [, word] = /[[{,:]\s*([^\s'"[{,]*\$\{env:\w*\}[^\s,\]}]*)/.exec(line) ?? [];
  return word ? ` Put it in quotes: '${word}'.` : '';
}

export function explainSyntaxError(error: YAMLError, text: string): YamlFault {
  for (const [pattern, problem] of PASTED) {
    const offset = text.search(pattern);
    if (offset >= 0) return { offset, problem };
  }
  const what = error.code === 'MULTIPLE_DOCS' ? 'The file holds more than one document' : error.message;
  const [offset] = error.pos;
  const line = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)[0];
  const hint = SYNTAX_HINTS[error.code] ?? QUOTE_HINT + quotingHint(line);
  return { offset, problem: `broken YAML: ${what}. ${hint}` };
}

/** Finds brackets nested past the limit without parsing, which would recurse as deep as they go. */
export function findDeepBrackets(text: string): YamlFault | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    if (depth > LIMITS.nesting) return tooDeep(index);
  }
  return undefined;
}

function tooDeep(offset: number): YamlFault {
  return { offset, problem: `this is nested more than ${LIMITS.nesting} levels deep, which is the limit.` };
}

function hasOpenParenthesis(node: unknown): boolean {
  if (!isScalar(node) || node.type !== 'PLAIN') return false;
  const text = String(node.value);
  return text.split('(').length > text.split(')').length;
}

function problemOf(node: Node, parent: unknown): string | undefined {
  if (node.tag !== undefined && !node.tag.startsWith('tag:yaml.org')) {
    return 'YAML reads a leading "!" as a tag. Write "not capped", or put the expression in quotes.';
  }
  if (isCollection(parent) && parent.flow && hasOpenParenthesis(node)) {
    return `a comma cuts "${node}" short. ${QUOTE_HINT}`;
  }
  if (!isMap(node)) return undefined;
  for (const { key, value } of node.items) {
    if (!isScalar(key)) return `a key must be a plain name. ${QUOTE_HINT}`;
    if (key.value === '__proto__') return '"__proto__" cannot be a key. Rename it.';
    if (node.flow && value === null) {
      const hint = /^\d+$/.test(key.source ?? '')
        ? 'Write decimals with a point, and no thousands commas.'
        : QUOTE_HINT;
      return `YAML reads "${key.source}" as a key without a value. ${hint}`;
    }
  }
  return undefined;
}

/** Finds valid YAML that does not mean what its writer meant. */
export function findPitfall(document: Document): YamlFault | undefined {
  let fault: YamlFault | undefined;
  let aliases = 0;
  visit(document, (_key, item, ancestors) => {
    const node = item as Node | null;
    if (!node?.range) return undefined;
    const offset = node.range[0];
    const problem = problemOf(node, ancestors.at(-1));
    if (problem) fault = { offset, problem };
    else if (ancestors.filter(isCollection).length > LIMITS.nesting) fault = tooDeep(offset);
    else if (isAlias(node)) {
      if (++aliases > LIMITS.yamlAliases) fault = { offset, problem: `the limit is ${LIMITS.yamlAliases} aliases.` };
      else if (ancestors.includes(node.resolve(document) as Node))
        fault = { offset, problem: 'an alias holds itself.' };
    }
    return fault && visit.BREAK;
  });
  return fault;
}
