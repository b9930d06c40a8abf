import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { describe, test } from 'vitest';

/** The full path of the first of these programs that is installed. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/games'];
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find((path) => existsSync(path));
}

/**
 * A suite that needs an outside program, or a package by its full path. Without it the suite is skipped by name, or
 * fails when `CI` is set.
 */
export function describeWith(names, title, suite) {
  const [name, ...otherNames] = [names].flat();
  const path = findProgram(name, ...otherNames);
  if (path) describe(title, () => suite(path));
  else if (!process.env.CI) test.skip(`${title} (skipped: ${name} is not installed)`, () => {});
  else {
    test(title, () => {
      throw new Error(`${name} is not installed, and CI is set.`);
    });
  }
}
