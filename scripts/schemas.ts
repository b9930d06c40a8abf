// Rewrites the JSON Schemas in schemas/ from the game's own. Run `npm run format` afterwards.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFileSchema } from '../sim/empire/schema/json-schema.ts';

writeFileSync(join('schemas', 'empire.json'), `${JSON.stringify(dataFileSchema(), null, 2)}\n`);
