import { isObject } from '../../core/data-files.ts';
import { jsonSchemaOf } from '../../core/schema-issues.ts';
import { empireSchema } from './empire-data.ts';

/** Files are merged, so any one of them may leave out everything but a list item's id. */
function loosen(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(loosen);
  if (!isObject(node)) return node;
  const { required, ...rest } = node;
  const loosened = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, loosen(value)]));
  return Array.isArray(required) && required.includes('id') ? { ...loosened, required: ['id'] } : loosened;
}

/** The JSON Schema of one data file, for editors. */
export function dataFileSchema(): unknown {
  const schema = jsonSchemaOf(empireSchema);
  const properties = { $schema: { type: 'string' }, ...schema.properties };
  return loosen({ ...schema, title: 'A data file of the empire game', properties });
}
