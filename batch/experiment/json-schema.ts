import { jsonSchemaOf } from '../../sim/core/schema-issues.ts';
import { experimentSchema } from './schema.ts';

/** The JSON Schema of an experiment or gates file, for editors. */
export function experimentJsonSchema(): object {
  const schema = jsonSchemaOf(experimentSchema);
  return { ...schema, title: 'autoplay experiment', properties: { $schema: { type: 'string' }, ...schema.properties } };
}
