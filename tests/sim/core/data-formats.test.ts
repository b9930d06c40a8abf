import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadDataFolder } from '../../../batch/games/data/data-folder.ts';
import { scratchFolder } from '../../support/scratch.ts';

async function open(files, options = {}) {
  const home = scratchFolder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`data/${name}`, text])));
  const data = await loadDataFolder({ folder: 'data', ...options }, home);
  return {
    ...data,
    home,
    defaults: Object.fromEntries(data.knobs.map((knob) => [knob.name, knob.default])),
    knob: (name) => data.knobs.find((knob) => knob.name === name),
    written: (values) => Buffer.from(data.values.edits(values)[0].after),
    remarks: data.values.remarks.map((remark) => remark.replace(join(home, 'data/'), '')),
  };
}

const UNITS = {
  'units.knight.attack': 20,
  'units.knight.speed': 1.5,
  'units.knight.flies': false,
  'units.épée.attack': -7,
  'units.épée.speed': 2,
  'units.épée.flies': true,
};
const CHANGED = { 'units.knight.attack': 125, 'units.épée.speed': 3, 'units.épée.flies': false };

/** Each file, with «old|new» where a value changes. */
const SAVED = {
  'a list.json': `[{"id": "knight", "attack": «20|125», "speed": 1.5, "flies": false, "note": "20 😀"},
 {"name":"épée","attack":-7,"speed":«2.0|3.0»,"flies":«true|false»}]`,
  'commented.jsonc': `// 20 units
{ "knight": { "attack": /* was 20 */ «20|125», "speed": 15e-1, "flies": false, "//": "a", "//": "#b", }, # "x": 20
  "épée": { "attack": -7, "speed": «2.00|3.00», "flies": «true|false» } }`,
  'a mapping.yaml': `# attack: 20
knight:
  attack:   «20|125»   # é
  speed: 1.5
  flies: no
  note: "20"
épée: { attack: -7, speed: «2.|3.0», flies: «Yes|No» }
`,
  'documents.yml': `---
id: knight
attack: «0x14|0x7d»
speed: 1.5
flies: False
---
id: épée
attack: -7
speed: !!float «2|3»
flies: «TRUE|FALSE»
`,
  'tables.toml': `knight.attack = «2_0|125» # é
knight.speed = 1.5
knight.flies = false
["épée"]
made = 2024-01-02
attack = -7
speed = «2e0|3.0»
flies = «true|false»
`,
  'plain.csv': `unit,note,attack,speed,flies
knight,"20, ""big""
é",«20|125»,1.5,FALSE
épée,,-7,«2|3»,«TRUE|FALSE»
Total,,13,3.5,
`,
  'European.csv': `sep=;
Unit stats;;;;
;;;;
attack;ID;speed;flies;
«20|125»;knight;1,50;FALSCH;
;;;;
(7);épée;«2,00|3,00»;«WAHR|FALSCH»;`,
  'all quoted.csv': `"name", "attack", "speed", "flies"
"knight", "«２０|125»", "1,5", "no"
"épée", "7-", "«2|3»", "«yes|no»"
`,
  'tabs.tsv': `# by hand, 20\nid\tnote\tattack\tspeed\tflies\nknight\t\t «20|125» \t150%\tfalse\népée\t5" blade\t−7\t«200%|300%»\t«true|false»\n`,
};

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'a byte-order mark and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': utf16,
  'UTF-16, big-endian': (text) => utf16(text).swap16(),
};

describe.each(Object.entries(SAVED))('%s', (title, marked) => {
  const [before, after] = ['$1', '$2'].map((side) => marked.replace(/«(.*?)\|(.*?)»/g, side));
  test.each(Object.entries(ENCODINGS))('in %s gives the same knobs, and keeps every other byte', async (_, encode) => {
    const data = await open({ [`units.${title.split('.').at(-1)}`]: encode(before) });
    expect(data.defaults).toEqual(UNITS);
    expect(data.written({ ...UNITS, ...CHANGED })).toEqual(encode(after));
  });
});

test('any number that is written is read back, in every format', async () => {
  const files = { 'a.json': '{"x": 1.0}', 'b.yaml': 'x: 1', 'c.toml': 'x = 1.0', 'd.csv': 'id,x,y\nr,1,"0,5"\n' };
  const data = await open(files);
  const numbers = fc.sample(fc.double({ min: -1e15, max: 1e15, noNaN: true }), 25);
  for (const number of [1e-7, 0.1 + 0.2, ...numbers].map((each) => each + 0)) {
    const values = { 'a.x': number, 'b.x': number, 'c.x': number, 'd.r.x': number };
    const edited = data.values.edits(values).map(({ after }, at) => [Object.keys(files)[at], Buffer.from(after)]);
    expect((await open(Object.fromEntries(edited))).defaults).toMatchObject(values);
  }
});

test('a name is the path, then the keys, with items by id, name, first column or position', async () => {
  const { defaults } = await open({
    'rules/Main.v2.JSON': { 'a.b': 1, waves: [3, { id: 7, size: 4 }, { size: 5 }], ['__proto__']: { x: 6 } },
    'xp.csv': 'level,xp\n1,0\n2,100\n',
    'start.csv': 'gold,hp\n100,20\n',
    'curve.csv': 'unit,1,2,3\nknight,5,6,7\n',
    'pairs.csv': 'gold,100\nhp,20\n',
    'shop.toml': '[[item]]\nname = "Red potion"\ncost = 3\n[item.effect]\nheal = 2\n',
    '.hidden/x.json': { x: 1 },
    'notes.txt': '1',
  });
  expect(defaults).toEqual({
    'rules.Main.v2.a.b': 1,
    'rules.Main.v2.waves.0': 3,
    'rules.Main.v2.waves.7.size': 4,
    'rules.Main.v2.waves.2.size': 5,
    'rules.Main.v2.__proto__.x': 6,
    'xp.1.xp': 0,
    'xp.2.xp': 100,
    'start.0.gold': 100,
    'start.0.hp': 20,
    'curve.knight.1': 5,
    'curve.knight.2': 6,
    'curve.knight.3': 7,
    'pairs.gold.1': 100,
    'pairs.hp.1': 20,
    'shop.item.Red potion.cost': 3,
    'shop.item.Red potion.effect.heal': 2,
  });
});

test('what cannot be a knob of its own is said, with its place', async () => {
  const data = await open({
    'a.json': '{"small": 1,\n"steam": 76561198000000001}',
    'b.csv': 'id,n,code,cells\nwolf,1,007,"1,2"\nwolf,2,008,"1,2,3"\n',
    'c.yaml': 'base: &b { hp: 5 }\nelite:\n  <<: *b\n  mode: 0644\n  fog: off\nboss: { fog: thick }\n',
  });
  expect(data.defaults).toEqual({ 'a.small': 1, 'b.wolf#1.n': 1, 'b.wolf#2.n': 2, 'c.base.hp': 5 });
  expect(data.remarks.join('\n')).toMatch(
    /a\.json:2: .*2\^53.*b\.csv:2: .*007.*wolf#1.*c\.yaml:3: .*alias.*c\.yaml:4: .*octal/s,
  );
});

test('a search keeps a number whole where its column is, and a fraction is refused where it could not be written', async () => {
  const data = await open({
    'a.json': '{"x": {"hp": 1, "speed": 1, "luck": 1.0}, "y": {"hp": 2, "speed": 1.125}}',
    'b.toml': 'n = 1',
    'c.csv': 'id;n\nx;1\n',
    'd.csv': 'id,gold,speed\nx,"12,000",2.000\ny,n/a,1.0\nz,5,1.0\n',
  });
  expect([data.knob('d.x.gold').step, data.knob('d.x.speed').step]).toEqual([1, undefined]);
  expect(data.remarks.join()).toMatch(/d\.csv:3: A word in a column of numbers/);
  expect(['hp', 'speed', 'luck'].map((key) => data.knob(`a.x.${key}`).step)).toEqual([1, undefined, undefined]);
  expect([data.knob('b.n').integer, data.knob('c.x.n').integer]).toEqual([true, true]);
  const told = await open({ 'c.csv': 'id;n;m\nx;1;1.250\n' }, { decimal: 'comma' });
  expect(told.defaults['c.x.m']).toBe(1250);
  expect(String(told.written({ 'c.x.n': 1.5 }))).toBe('id;n;m\nx;1,5;1.250\n');
});

test('a replacement character that was saved as such is text like any other', async () => {
  const files = await open({ 'u.csv': 'id,n\nc\uFFFDur,1\n' });
  expect(String(files.written({ 'u.c\uFFFDur.n': 2 }))).toBe('id,n\nc\uFFFDur,2\n');
});

test('a file in a code page keeps its bytes, and must name it only if a knob is named in it', async () => {
  const saved = (text) => Buffer.from(text, 'latin1');
  const notes = await open({ 'u.csv': saved('id,note,n\nx,épée \x80,1\n') });
  expect(notes.written({ 'u.x.n': 2 })).toEqual(saved('id,note,n\nx,épée \x80,2\n'));
  const files = { 'u.csv': saved('id,n\nc\x9cur,1\n') };
  await expect(open(files)).rejects.toThrow(/u\.csv:2: this is not UTF-8 text.*encoding: windows-1252/);
  const named = await open(files, { encoding: 'windows-1252' });
  expect(named.written({ 'u.cœur.n': 2 })).toEqual(saved('id,n\nc\x9cur,2\n'));
});

test.each([
  [{ 'u.json': { a: { b: 1 } }, 'u/a.yaml': '\nb: 2' }, /u\/a\.yaml:2: the knob u\.a\.b also stands in .*u\.json:1/],
  [{ 'u.json': '{"a.b": 1,\n"a": {"b": 2}}' }, /u\.json:2: the knob u\.a\.b also stands in/],
  [{ 'u.json': '{"a": 1,\n"a": 2}' }, /u\.json:2: "a" is given twice/],
  [{ 'u.json': '{"a": 1\n"b": 2}' }, /u\.json:2: this is not valid JSON: comma expected at.*except: \[.u\.json/s],
  [{ 'u.json': '{"a": {},\n"a": [2]}', 'v.json': '{' }, /u\.json:2: "a" is given twice.*\n.*v\.json:1/],
  [{ 'u.json': '['.repeat(100_000) }, /u\.json: it is nested too deeply/],
  [{ 'u.yaml': 'a: 1\na: 2' }, /u\.yaml:2: "a" is given twice/],
  [{ 'u.yaml': 'a: &a [*a]' }, /u\.yaml:1: no anchor &a ends before/],
  [{ 'u.toml': 'a = 1\nb = ' }, /u\.toml:2: this is not valid TOML/],
  [{ 'u.csv': 'id,speed\nx,1\ny,1,5\n' }, /u\.csv:3: the header has 2 columns, but this row has 3/],
  [{ 'u.csv': 'id,n\nx,1\n"y,2\n' }, /u\.csv:3: a quote is not closed/],
  [{ 'u.csv': 'id,n\nx,"1,250"\n' }, /u\.csv:2: "1,250" could be 1\.250 or 1250\. Under data, write decimal/],
  [{ 'u.json': { name: 'x' } }, /holds no number or boolean/],
])('a file that could be misread is refused, by its line: %#', async (files, message) => {
  await expect(open(files)).rejects.toThrow(message);
});
