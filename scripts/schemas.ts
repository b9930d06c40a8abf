// Rewrites the JSON Schemas in schemas/ from the ones that validate input.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { experimentJsonSchema } from '../batch/experiment/json-schema.ts';
import { dataFileSchema } from '../sim/empire/schema/json-schema.ts';

const SCHEMAS = { 'empire.json': dataFileSchema(), 'experiment.schema.json': experimentJsonSchema() };

for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(join('schemas', name), `${JSON.stringify(schema, null, 2)}\n`);
}
