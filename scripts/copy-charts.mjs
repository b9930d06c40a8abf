// Copies Vega's browser builds into dist/, so that users need not install its packages. None of them runs in Node.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, licences } from './licences.mjs';
import { root } from './project-files.mjs';

const LIBRARIES = ['vega', 'vega-lite', 'vega-embed'];

/**
 * Writes one script. The licences stand at its head, so that they travel with the package and with every page.
 * @param {string} path
 */
export function copyCharts(path) {
  const builds = LIBRARIES.map((name) =>
    readFileSync(join(folderOf(name, root), 'build', `${name}.min.js`), 'utf8').replace(
      /\/\/# sourceMappingURL=.*/,
      '',
    ),
  );
  writeFileSync(path, `/*!\n${licences(LIBRARIES).replaceAll('*/', '* /')}\n*/\n${builds.join(';\n')}`);
}
