import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playGolden } from '../../scripts/golden-digests.ts';

const folder = import.meta.dirname;
const digests = JSON.parse(readFileSync(join(folder, 'digests.json'), 'utf8'));
const experiments = readdirSync(folder).filter((name) => name.endsWith('.yaml'));

test.each(experiments)('%s plays as it did when its version was set, on 1, 2 and 5 workers', async (name) => {
  for (const workers of [1, 2, 5]) expect(await playGolden(join(folder, name), workers)).toEqual(digests[name]);
});
