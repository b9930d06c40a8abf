// What the form of a user's expression tells, read from DuckDB's syntax tree.
import type { Store } from '../../batch/store/store.ts';

/** The parts of the tree that we read. */
export interface SyntaxNode {
  class?: string;
  type?: string;
  alias?: string;
  column_names?: string[];
  function_name?: string;
  schema?: string;
  catalog?: string;
  children?: SyntaxNode[];
  child?: SyntaxNode;
  lhs?: SyntaxNode;
  value?: { value?: unknown; type?: { type_info?: { scale?: number } } };
}

export interface ParsedSql {
  error_message?: string;
  statements?: { node: { select_list?: SyntaxNode[] } }[];
}

export async function parseSelect(store: Store, sql: string): Promise<ParsedSql> {
  const [{ tree }] = await store.all<{ tree: string }>('SELECT json_serialize_sql(?::VARCHAR) AS tree', [sql]);
  // DuckDB writes a literal too large for a double as a bare word, which is not JSON.
  const json = tree.replace(/(?<="value":-?)Infinity/g, '1e308');
  // A place in the text may be too large for a number here, and is never needed.
  return JSON.parse(json, (key, value) => (key === 'query_location' ? undefined : value));
}

function* nodesIn(tree: unknown): Generator<SyntaxNode> {
  if (typeof tree !== 'object' || tree === null) return;
  if ('class' in tree) yield tree as SyntaxNode;
  for (const child of Object.values(tree)) yield* nodesIn(child);
}

function constantOf(node: SyntaxNode): number | string | undefined {
  if (node.class === 'CAST' && node.child) return constantOf(node.child);
  const { value, type } = (node.class === 'CONSTANT' && node.value) || {};
  if (typeof value === 'number') return value / 10 ** (type?.type_info?.scale ?? 0);
  return typeof value === 'string' ? value : undefined;
}

export function constantsIn(tree: SyntaxNode): (number | string)[] {
  return [...nodesIn(tree)].flatMap((node) => constantOf(node) ?? []);
}

/**
 * The constant that an expression multiplies the rest by: 100 for `points * 100`.
 * @param definitionOf The tree of one of the file's metrics.
 */
export function unitOf(node: SyntaxNode, definitionOf: (name: string) => SyntaxNode | undefined): number {
  const inner = node.child ?? (node.column_names?.length === 1 ? definitionOf(node.column_names[0]) : undefined);
  if (inner) return unitOf(inner, definitionOf);
  const parts = node.children ?? [];
  const [first, second] = parts.map((part) => Number(constantOf(part)) || unitOf(part, definitionOf));
  switch (node.function_name) {
    case '*':
      return first * second;
    case '/':
      return first / second;
    case '-':
    case '+': {
      const varying = parts.find((part) => constantOf(part) === undefined);
      const sign = parts.length === 1 && node.function_name === '-' ? -1 : 1;
      return varying ? sign * unitOf(varying, definitionOf) : 1;
    }
    default:
      return 1;
  }
}

const NULL_TESTS = ['OPERATOR_IS_NULL', 'OPERATOR_IS_NOT_NULL', 'OPERATOR_COALESCE'];

/**
 * An expression in which `IS NULL` and `coalesce` also take an infinite value for none. Gates see a `first_turn` that
 * never came as infinite, and these two are how SQL asks whether something happened at all.
 */
export async function withInfinityAsNull(store: Store, text: string, tree: SyntaxNode): Promise<string> {
  if (![...nodesIn(tree)].some(({ type = '' }) => NULL_TESTS.includes(type))) return text;
  const template = JSON.stringify(
    (await parseSelect(store, `SELECT CASE WHEN x::VARCHAR IN ('inf', '-inf', 'nan', '-nan') THEN NULL ELSE x END`))
      .statements?.[0].node.select_list?.[0],
  );
  const guarded = (operand: SyntaxNode): SyntaxNode =>
    JSON.parse(template, (_, node) => (node?.column_names ? operand : node));
  const rewritten = JSON.parse(JSON.stringify(await parseSelect(store, `SELECT ${text}\n`)), (_, node) =>
    NULL_TESTS.includes(node?.type) ? { ...node, children: node.children.map(guarded) } : node,
  );
  delete rewritten.statements[0].node.select_list[0].alias;
  const [{ sql }] = await store.all<{ sql: string }>('SELECT json_deserialize_sql(?::JSON) AS sql', [
    JSON.stringify(rewritten),
  ]);
  return sql.replace(/^SELECT /, '');
}
