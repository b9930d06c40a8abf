import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { experimentJsonSchema } from '../batch/experiment/json-schema.ts';
import { projectRoot } from './support/cli.ts';

const read = (...path) => readFileSync(join(projectRoot, ...path), 'utf8');
const docs = readdirSync(join(projectRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', ...docs])('every link in %s leads somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(page, '..', path) : page;
    return !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(['README.md', ...docs])('every example that %s names is there', (page) => {
  const named = read(page).match(/(?<![\w/])examples\/[\w/-]+\.\w+/g) ?? [];
  expect(named.filter((path) => !existsSync(join(projectRoot, path)))).toEqual([]);
});

test('the README leads to every page', () => {
  expect(docs.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('the published schema of experiments is current, and each of its keys is documented', () => {
  const schema = JSON.parse(read('schemas', 'experiment.schema.json'));
  expect(schema).toEqual(experimentJsonSchema());
  expect(
    Object.keys(schema.properties).filter((key) => !read('docs', 'experiments.md').includes(`\`${key}\``)),
  ).toEqual([]);
});
