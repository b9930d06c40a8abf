import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareBatches } from '../../app/compare.ts';
import { parseBaseline, readBaseline } from '../../batch/store/baseline/read.ts';
import { scratchFolder } from '../support/scratch.ts';

// A file of each released format stays in fixtures/baselines, and is never written again.
const fixture = join(import.meta.dirname, '..', 'fixtures', 'baselines', 'format-1.json');
const text = readFileSync(fixture, 'utf8');
const saved = (content) => join(scratchFolder({ 'base.json': content }), 'base.json');

test('a baseline of format 1 opens whole', async () => {
  const { a, gates, metrics, knobs } = await compareBatches(fixture, saved(text.replace('"goal": 30', '"goal": 35')));
  expect(a).toMatchObject({ game: { name: 'dice', version: '1' }, games: 16 });
  expect(knobs).toEqual([{ knob: 'goal', from: 30, to: 35, variant: 'long' }]);
  expect(gates.map(({ name, from }) => `${name} ${from}`)).toEqual([
    ...['length 6', 'length 8', 'early lead 3.75', 'early lead 3.75'],
    ...new Array(4).fill('factions 0.5'),
  ]);
  const firstSix = metrics.filter(({ name, variant }) => name === 'first_six by seat' && variant === 'long');
  // Some seats never throw a six, which counts as later than any turn played.
  expect(firstSix.map(({ from }) => from)).toEqual([4.25, 5.75]);
});

test('a baseline of format 2 keeps its seating and its rule for capped games', async () => {
  const later = fixture.replace('format-1', 'format-2');
  expect(readBaseline(later).experiment).toMatchObject({ shuffleSeats: true, cappedGames: 'draw' });
  expect(readBaseline(fixture).experiment).toMatchObject({ shuffleSeats: undefined, cappedGames: undefined });
  const { a, gates, settings } = await compareBatches(later, later);
  expect([a.games, settings, gates.map(({ from }) => from)]).toEqual([12, [], [7.75]]);
});

test.each([
  ['with a byte-order mark and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['through a formatter', JSON.stringify(JSON.parse(text), null, '\t')],
  ['with a key that a later release adds', text.replace('"digest"', '"later": 1, "digest"')],
])('a baseline saved %s reads the same', (_, content) => {
  expect(readBaseline(saved(content)).tables).toEqual(readBaseline(fixture).tables);
});

test.each([
  ['', /the file is empty/],
  ['seeds: 10', /this is not a baseline/],
  ['{ "batch": "race-1" }', /this is not a baseline/],
  ['version https://git-lfs.github.com/spec/v1', /this is not a baseline/],
  [`// ours\n${text}`, /broken JSON/],
  [text.slice(0, text.indexOf('"gates"')), /base.json:\d+: broken JSON/],
  [text.replace('  "digest"', '<<<<<<< HEAD\n  "digest"'), /base.json:9: a merge left a conflict/],
  [text.replace('"autoplay_baseline": 1', '"autoplay_baseline": 99'), /newer autoplay.*Upgrade/],
  [text.replace('"goal": 30', '"goal": "30"'), /at knobs.goal: goal must be a number or a boolean/],
  [text.replace('"median"', '"middle"'), /at gates.0.middle: unknown key/],
  [text.replace('["short",1,0,6,', '["short",1,0,"6",'), /at matches.0: turns must be a whole number, but is "6"/],
  [text.replace('["short",1,1,', '["short",1,0,'), /at matches.1: seed 1 is listed twice/],
  [text.replace('["long",1,0,', '["longer",1,0,'), /at matches.2: there is no variant "longer"/],
  [text.replace(',"best"]', ']'), /at matches.0: a row must list 10 values/],
  [text.replace('"best"', '"match_id"'), /at columns.match: .*"match_id" is taken/],
])('a damaged baseline is refused with its cause (%#)', (content, message) => {
  expect(() => parseBaseline('base.json', content)).toThrow(message);
});

test('no edit to a value gives anything but a baseline or a clear error', () => {
  const values = [...text.matchAll(/"[^"]*"|\d+|null|true|false/g)];
  fc.assert(
    fc.property(fc.constantFrom(...values), fc.jsonValue({ maxDepth: 2 }), ({ 0: old, index }, value) => {
      try {
        parseBaseline('base.json', text.slice(0, index) + JSON.stringify(value) + text.slice(index + old.length));
      } catch (error) {
        expect([error.name, error.message.startsWith('base.json')]).toEqual(['InputError', true]);
      }
    }),
    { numRuns: 300 },
  );
});
