import { expect, test } from 'vitest';
import { z } from 'zod';
import { GameData } from '../../../sim/core/game-data.ts';
import { scratchFolder } from '../../support/scratch.ts';

const schema = z.strictObject({
  rules: z.strictObject({ luck: z.number().min(0).max(1).describe('How much dice matter'), fog: z.boolean() }),
  units: z.array(z.strictObject({ id: z.string(), cost: z.int().min(1) })),
});
const base = {
  'rules.json': { $schema: './schema.json', rules: { luck: 0.5, fog: false } },
  'units/bow.json': { units: [{ id: 'archer', cost: 30 }] },
  'units/melee.json': { units: [{ id: 'spear', cost: 20 }] },
};
const load = (...layers) => new GameData(schema, layers.map(scratchFolder));

test('each number and boolean is a knob, with the range of its schema', () => {
  expect(load(base).knobs).toEqual([
    { name: 'rules.luck', default: 0.5, min: 0, max: 1, description: 'How much dice matter' },
    { name: 'rules.fog', default: false },
    { name: 'units.archer.cost', default: 30, min: 1, integer: true },
    { name: 'units.spear.cost', default: 20, min: 1, integer: true },
  ]);
});

test('setting a knob leaves the defaults alone', () => {
  const data = load(base);
  expect(data.withKnobs({ 'units.spear.cost': 25 }).units[1]).toEqual({ id: 'spear', cost: 25 });
  expect(data.defaults.units[1].cost).toBe(20);
});

test('a later folder states only what it changes', () => {
  const units = [
    { id: 'spear', cost: 5 },
    { id: 'pike', cost: 9 },
  ];
  const modded = load(base, { 'mod.json': { rules: { fog: true }, units } });
  expect(modded.defaults).toEqual({ rules: { luck: 0.5, fog: true }, units: [{ id: 'archer', cost: 30 }, ...units] });
  expect(modded.digest).not.toBe(load(base).digest);
});

test('the digest ignores how a file was saved', () => {
  const text = `\uFEFF${JSON.stringify(base['rules.json'], null, 4).replaceAll('\n', '\r\n')}`;
  expect(load({ ...base, 'rules.json': Buffer.from(text, 'utf16le') }).digest).toBe(load(base).digest);
});

test.each([
  [{ units: [{ id: 'spear', cost: 0 }] }, /mod\.json: units\.spear\.cost: cost must be at least 1, but is 0/],
  [{ units: [{ id: 'pike', cots: 3 }] }, /mod\.json: units\.pike\.cots: unknown key "cots"\. Did you mean cost\?/],
  [{ units: [{ id: 'pike' }] }, /mod\.json: units\.pike\.cost: cost is missing/],
  [{ units: [{ id: 'pike' }, { id: 'pike' }] }, /mod\.json: units\.pike: duplicate id "pike"/],
  ['{\n"rules": {"fog": true "luck": 1}}', /mod\.json:2: this is not valid JSON/],
  ['{"rules": {"fog": true,\n"fog": false}}', /mod\.json:2: .*unique/],
  ['{"units": [{"id": "a:\\":", "cost": 1,\n"\\u0063ost": 2}]}', /mod\.json:2: .*unique/],
  ['```json\n{"rules": {}}', /mod\.json:1: this is a Markdown fence/],
  ['[]', /mod\.json: a data file must hold one JSON object/],
])('broken data is refused by file and id: %j', (content, message) => {
  expect(() => load(base, { 'mod.json': content })).toThrow(message);
});
