import { readFileSync } from 'node:fs';

// This file runs from dist/batch/.
const manifest = new URL('../../package.json', import.meta.url);

export const harnessVersion: string = JSON.parse(readFileSync(manifest, 'utf8')).version;
