import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchDigest } from '../../batch/match/digest.ts';
import { eventsJson } from '../../batch/match/events-json.ts';
import { Recorder } from '../../batch/match/recorder.ts';

function recorded(turns, outcome = { winners: [0] }, events = []) {
  const recorder = new Recorder(2, 10);
  for (const [turn, seats] of turns) recorder.recordTurn(turn, seats);
  for (const event of events) recorder.recordEvent(event);
  return recorder.finish(outcome);
}

const oneTurn = (readings) => [[1, [readings, {}]]];

test('a metric that is absent or not finite is missing, and text is a label', () => {
  const { rows, labels } = recorded([
    [1, [{ gold: 3, side: 'red' }, { alive: true }]],
    [2, [{ gold: Infinity, side: 'blue' }, null]],
  ]);
  expect(Object.fromEntries(rows.metrics)).toEqual({
    gold: Float64Array.of(3, Number.NaN, Number.NaN),
    alive: Float64Array.of(Number.NaN, 1, Number.NaN),
  });
  expect(labels[0].get('side')).toBe('blue');
});

test('a turn recorded again replaces the first telling', () => {
  const { rows } = recorded([1, 2, 2].map((turn, gold) => [turn, [{ gold }, null]]));
  expect([rows.turn, [...rows.metrics.get('gold')]]).toEqual([
    [1, 2],
    [0, 2],
  ]);
});

test('a replaced turn leaves none of its values behind, however long the match', () => {
  const recorder = new Recorder(1, 10_000);
  for (let turn = 1; turn <= 10_000; turn++) recorder.recordTurn(turn, [{ gold: turn, stone: 1 }]);
  recorder.recordTurn(10_000, [{ gold: -1 }]);
  const { metrics } = recorder.finish({ capped: true }).rows;
  expect([...metrics.get('gold')]).toEqual([...Array.from({ length: 9999 }, (_, row) => row + 1), -1]);
  expect([...metrics.get('stone').slice(-2)]).toEqual([1, Number.NaN]);
});

test('events are hashed as the very bytes of their JSON', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\ud800', '"\\', 'é'.repeat(40_000)));
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const number = maybe(
    fc.oneof(fc.integer({ min: -5, max: 10_005 }), fc.double({ noNaN: true, noDefaultInfinity: true })),
  );
  const fields = [fc.nat(), maybe(fc.nat(9)), text, maybe(text), number, number, number, maybe(text)];
  fc.assert(
    fc.property(fc.array(fc.tuple(...fields)), (lists) => {
      const events = lists.map(([turn, seat, kind, name, value, x, y, place]) => ({
        turn,
        seat,
        kind,
        name,
        value,
        x,
        y,
        place,
      }));
      expect(Buffer.from(JSON.stringify(lists)).equals(eventsJson(events))).toBe(true);
    }),
  );
});

test('reason falls back to capped or unknown', () => {
  expect([{ capped: true }, { winners: [] }].map((outcome) => recorded(oneTurn({}), outcome).reason)).toEqual([
    'capped',
    'unknown',
  ]);
});

test('the digest ignores the order of keys, and nothing else', () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer(), (a, b) => {
      const digest = (...args) => matchDigest(recorded(...args));
      const plain = digest(oneTurn({ a, b }));
      expect(digest(oneTurn({ b, a }))).toBe(plain);
      const others = [
        digest(oneTurn({ a, b: b + 1 })),
        digest(oneTurn({ a, c: b })),
        digest(oneTurn({ a, b, side: 'red' })),
        digest(oneTurn({ a, b }), { winners: [1] }),
        digest(oneTurn({ a, b }), { winners: [0], metrics: { c: 1 } }),
        digest(oneTurn({ a, b }), { winners: [0] }, [{ kind: 'built' }]),
      ];
      expect(new Set([plain, ...others]).size).toBe(others.length + 1);
    }),
  );
});

test.each([
  [[[11, [{}, {}]]], undefined, 'past the limit of 10'],
  [[2, 1].map((turn) => [turn, [{}, {}]]), undefined, 'turn 1 after turn 2'],
  [[[1, [{}]]], undefined, 'records 1 seats, but the match has 2 players'],
  [oneTurn({ seat: 1 }), undefined, '"seat" is taken'],
  [oneTurn({ gold: 1, Gold: 2 }), undefined, 'differ only in case'],
  [oneTurn({ gold: [1] }), undefined, 'Record a number, a boolean or text'],
  [
    oneTurn(Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`m${index}`, 1]))),
    undefined,
    'more than 500',
  ],
  [[], undefined, 'without recording a turn'],
  [oneTurn({}), { winners: [2] }, 'Seats are numbers from 0 to 1'],
  [oneTurn({}), { winner: 0, reason: 'goal' }, 'Give { winners'],
  [oneTurn({}), { winners: [0], capped: true }, 'both capped and won'],
  [oneTurn({}), { winners: [0], metrics: { turns: 3 } }, '"turns" is taken'],
])('a broken record is refused (%#)', (turns, outcome, message) => {
  expect(() => recorded(turns, outcome)).toThrow(message);
});
