import { foldCase } from '../../batch/match/names.ts';
import type { Store } from '../../batch/store/store.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { parseSelect, type SyntaxNode } from './syntax.ts';

/** A name that an expression uses: `turns`, or the field `gold` of `p0`. */
export interface Reference {
  name: string;
  field?: string;
}

/** A checked expression. */
export interface Expression {
  tree: SyntaxNode;
  references: Reference[];
}

const ONE_ROW_ONLY = 'An expression sees one row; to reduce over turns or events, use seat_metrics.';

const REFUSED_SYNTAX: Readonly<Record<string, string>> = {
  SUBQUERY: `holds a subquery. ${ONE_ROW_ONLY}`,
  WINDOW: `holds a window function. ${ONE_ROW_ONLY}`,
  STAR: 'holds a "*" or COLUMNS(). Name each metric.',
  PARAMETER: 'holds a "?" or "$" parameter. Write the value in.',
  POSITIONAL_REFERENCE: 'names a column by its position. Use its name.',
};

const UNREPEATABLE_FUNCTION =
  /^(random|setseed|(gen_random_)?uuid(v\d)?|now|today|(get_)?current_\w+|transaction_timestamp|txid_current|nextval|currval|getenv|getvariable|sleep_ms|write_log|error)$/;

function syntaxHint(text: string): string {
  if (/&&|\|\|/.test(text)) return 'In SQL, write "and" and "or".';
  if (/===|!==/.test(text)) return 'In SQL, write "=" and "!=".';
  if (/\d,\d/.test(text)) return 'Write decimals with a point.';
  return 'A name with a space, or one that is a SQL word such as order, needs double quotes: p0."Gold per turn".';
}

function referenceOf(node: SyntaxNode): Reference | undefined {
  if (node.column_names) return { name: node.column_names[0], field: node.column_names[1] };
  const [holder, key] = node.children ?? [];
  const isLookup = node.type === 'STRUCT_EXTRACT' || node.type === 'ARRAY_EXTRACT';
  if (isLookup && holder.column_names?.length === 1 && typeof key.value?.value === 'string') {
    return { name: holder.column_names[0], field: key.value.value };
  }
  return undefined;
}

function referencesIn(tree: unknown, refuse: (problem: string) => never): Reference[] {
  if (typeof tree !== 'object' || tree === null) return [];
  const node = tree as SyntaxNode;
  if (node.class && node.class in REFUSED_SYNTAX) refuse(REFUSED_SYNTAX[node.class]);
  if (UNREPEATABLE_FUNCTION.test(foldCase(node.function_name ?? ''))) {
    refuse(`calls ${node.function_name}(), whose result could differ between runs. Remove it.`);
  }
  const reference = referenceOf(node);
  if (reference) return [reference];

  const found = Object.values(node).flatMap((child) => referencesIn(child, refuse));
  if (node.class === 'LAMBDA') {
    const parameters = referencesIn(node.lhs, refuse).map(({ name }) => foldCase(name));
    return found.filter(({ name }) => !parameters.includes(foldCase(name)));
  }
  // In `p0.gold.abs()`, DuckDB reads the receiver as the function's catalog and schema.
  if (node.schema && node.schema !== 'main') {
    found.push(node.catalog ? { name: node.catalog, field: node.schema } : { name: node.schema });
  }
  return found;
}

/** An expression as it is set into a query. The line break ends any comment. */
export function embed(text: string): string {
  return `(${text}\n)`;
}

/** Has DuckDB parse a user's text, and makes sure that it is one harmless expression. */
export async function parseExpression(store: Store, text: string, subject: string): Promise<Expression> {
  const refuse = (problem: string): never => {
    throw new InputError(`${subject} ${problem}`);
  };
  // Text that parses both bare and in brackets cannot close a bracket, add a clause or end the statement.
  const bare = await parseSelect(store, `SELECT ${text}\n`);
  const wrapped = await parseSelect(store, `SELECT ${embed(text)}`);
  const fault = bare.error_message ?? wrapped.error_message;
  if (fault) refuse(`cannot be read: ${fault}, in ${JSON.stringify(text)}. ${syntaxHint(text)}`);
  const items = bare.statements?.[0].node.select_list ?? [];
  if (items.length !== 1) refuse(`must be one expression, not ${JSON.stringify(text)}. ${syntaxHint(text)}`);
  const [tree] = wrapped.statements?.[0].node.select_list ?? [];
  return { tree, references: referencesIn(tree, refuse) };
}
