import type { z } from 'zod';
import { suggestName } from './input-error.ts';

export type KeyPath = readonly (string | number)[];

/** The parts of JSON Schema that we read. */
export interface SchemaNode {
  type?: string;
  properties?: Record<string, SchemaNode>;
  additionalProperties?: SchemaNode | boolean;
  items?: SchemaNode;
  prefixItems?: SchemaNode[];
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  description?: string;
}

/** A schema and each of its alternatives. */
export function alternatives(node: SchemaNode): SchemaNode[] {
  return [node, ...(node.anyOf ?? node.oneOf ?? []).flatMap(alternatives)];
}

/** The schema of one key or list item. */
export function childSchema(node: SchemaNode, key: string | number): SchemaNode {
  for (const option of alternatives(node)) {
    const named = option.properties && Object.hasOwn(option.properties, key) ? option.properties[key] : undefined;
    const child =
      typeof key === 'number' ? (option.prefixItems?.[key] ?? option.items) : (named ?? option.additionalProperties);
    if (typeof child === 'object') return child;
  }
  return {};
}

export function jsonSchemaOf(schema: z.ZodType): SchemaNode {
  return schema.toJSONSchema({ io: 'input', unrepresentable: 'any' }) as SchemaNode;
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

const LONGEST_SHOWN = 60;

/** A module's values need not be JSON: they may be functions, or hold themselves. */
function asText(value: unknown): string {
  try {
    return JSON.stringify(value) ?? `a ${typeof value}`;
  } catch {
    return String(value);
  }
}

/** A user's value, short enough for a message. */
export function showValue(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  const text = typeof value === 'number' ? String(value) : asText(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

function expectation(issue: z.core.$ZodIssue): string {
  const unit = (origin: string): string => ({ array: ' item(s) long', string: ' character(s) long' })[origin] ?? '';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return `must be ${issue.inclusive === false ? 'above' : 'at least'} ${issue.minimum}${unit(issue.origin)}`;
    case 'too_big':
      return `must be ${issue.inclusive === false ? 'below' : 'at most'} ${issue.maximum}${unit(issue.origin)}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    default:
      return issue.message;
  }
}

function isWrongType(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  return issue.code === 'invalid_union'
    ? issue.errors.length > 0 && issue.errors.every(([first]) => isWrongType(first))
    : issue.code === 'invalid_type';
}

/** Of a union's alternatives, the one whose type fits is what the user meant. */
function intendedIssue(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== 'invalid_union') return issue;
  const meant = issue.errors.find(([first]) => !isWrongType(first));
  if (!meant) return issue;
  const inner = firstIssue(meant);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

/** A mistyped key also shows up as a missing one, and is the better thing to report. */
function firstIssue(issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue {
  return intendedIssue(issues.find((issue) => issue.code === 'unrecognized_keys') ?? issues[0]);
}

/** Why `input` failed its schema, in plain words, and the path of the key to fix. */
export function explainSchemaError(
  schema: z.ZodType,
  input: unknown,
  error: z.ZodError,
): { path: KeyPath; problem: string } {
  const issue = firstIssue(error.issues);
  const path = issue.path as KeyPath;
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const known = alternatives(path.reduce(childSchema, jsonSchemaOf(schema))).flatMap((option) =>
      Object.keys(option.properties ?? {}),
    );
    return { path: [...path, key], problem: `unknown key ${showValue(key)}. ${suggestName(key, known)}` };
  }
  const value = path.reduce((parent, key) => (parent as Record<string | number, unknown> | undefined)?.[key], input);
  const key = path.findLast((part) => typeof part === 'string') ?? 'the file';
  const subject = typeof path.at(-1) === 'number' ? `each item of ${key}` : key;
  if (value === undefined) return { path, problem: `${subject} is missing. It ${expectation(issue)}.` };
  return { path, problem: `${subject} ${expectation(issue)}, but is ${showValue(value)}.` };
}
