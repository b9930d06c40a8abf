import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { withKnobs } from '../../batch/experiment/edit-set.ts';
import { saveSet } from '../../batch/experiment/save-set.ts';
import { scratchFolder } from '../support/scratch.ts';

const SET = { 'a.b': 0.5, on: true };

function saved(content, name = 'e.yaml') {
  const path = join(scratchFolder({ [name]: content }), name);
  saveSet(path, SET);
  return readFileSync(path);
}

const CASES = [
  ['no set', '# top\nseeds: 3   # few\n\n# end\n', '# top\nseeds: 3   # few\nset:\n  a.b: 0.5\n  on: true\n\n# end\n'],
  ['no last newline', 'seeds: 3', 'seeds: 3\nset:\n  a.b: 0.5\n  on: true'],
  ['a list last', 'gates:\n- mean: x # why\n...\n', 'gates:\n- mean: x # why\nset:\n  a.b: 0.5\n  on: true\n...\n'],
  ['a block of text last', 'name: >\n  long\n', 'name: >\n  long\nset:\n  a.b: 0.5\n  on: true\n'],
  [
    'a set',
    'set:\n    a.b:   1 # was 2\n    c: 3 # stays\n# next\nseeds: 3\n',
    'set:\n    a.b:   0.5 # was 2\n    c: 3 # stays\n    on: true\n# next\nseeds: 3\n',
  ],
  ['nested names', 'set:\n  a:\n    b: 1\nseeds: 3\n', 'set:\n  a:\n    b: 0.5\n  on: true\nseeds: 3\n'],
  ['braces', 'set: { c: 1, } # mine\n', 'set: { c: 1, a.b: 0.5, on: true, } # mine\n'],
  ['empty braces', 'set: {}\n', 'set: { a.b: 0.5, on: true }\n'],
  ['an empty set', 'set: # none\n  # c: 1\nseeds: 3\n', 'set: # none\n  a.b: 0.5\n  on: true\n  # c: 1\nseeds: 3\n'],
  ['a null set', 'set: null\n', 'set: { a.b: 0.5, on: true }\n'],
  ['JSON on one line', '{"seeds":3}', '{"seeds":3, "set": { "a.b": 0.5, "on": true }}'],
  ['JSON', '{\n\t"set": {\n\t\t"on": false\n\t}\n}\n', '{\n\t"set": {\n\t\t"on": true,\n\t\t"a.b": 0.5\n\t}\n}\n'],
];

test.each(CASES)('a file with %s changes only where it must, whatever ends its lines', (_, before, after) => {
  for (const newline of before.includes('\n') ? ['\n', '\r\n', '\r'] : ['\n']) {
    expect(saved(before.replaceAll('\n', newline)).toString()).toBe(after.replaceAll('\n', newline));
  }
});

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s stays so', (_, encode) => {
  expect(saved(encode('name: é🎲\n'))).toEqual(encode('name: é🎲\nset:\n  a.b: 0.5\n  on: true\n'));
});

test('a link stays a link, and the file keeps its permissions', () => {
  const folder = scratchFolder({ 'real.yaml': 'seeds: 3\n' });
  const [real, link] = ['real.yaml', 'link.yaml'].map((name) => join(folder, name));
  chmodSync(real, 0o640);
  symlinkSync(real, link);
  saveSet(link, SET);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(parse(readFileSync(real, 'utf8')).set).toEqual(SET);
  expect(readdirSync(folder)).toHaveLength(2);
});

test('a set that an anchor shares with another key is refused, and left alone', () => {
  const text = 'set: &mine { c: 1 }\nvariants: { x: { set: *mine } }\n';
  const path = join(scratchFolder({ 'e.yaml': text }), 'e.yaml');
  expect(() => saveSet(path, SET)).toThrow(/an anchor shares it/);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('any knobs are read back as they were written, and JSON stays JSON', () => {
  const name = fc.constantFrom('a', 'b.c', 'true', '7', 'odd: name', 'x"y', '#z', 'é');
  const knobs = fc.dictionary(name, fc.oneof(fc.boolean(), fc.double({ min: 1e-9, max: 1e22, noNaN: true })));
  fc.assert(
    fc.property(knobs, knobs, fc.constantFrom(0, 2), (old, set, indent) => {
      const file = { seeds: 3, set: old, gates: [{ mean: 'x' }] };
      const wanted = { ...file, set: { ...old, ...set } };
      expect(JSON.parse(withKnobs(JSON.stringify(file, null, indent), set))).toEqual(wanted);
      expect(parse(withKnobs(stringify(file), set))).toEqual(wanted);
    }),
  );
});
