import { expect, test } from 'vitest';
import { errorResults } from '../../../batch/match/results.ts';
import { hidePasswords, parseQueueUrl } from '../../../batch/runner/queue/address.ts';
import { answers, readReply, writeReply } from '../../../batch/runner/queue/messages.ts';

const MATCH = { id: 4, variant: 'ünï\n"x"', seed: 2 ** 53 - 1, rotation: 0 };
const resultOf = () => ({ results: [errorResults(MATCH, { message: 'fell', log: 'a\nb' })], timings: [] });

test('a reply arrives as it was sent, and answers only its own matches', () => {
  const { job, result } = readReply(writeReply('j', resultOf()));
  expect([job, result]).toEqual(['j', resultOf()]);
  const others = [[MATCH], [{ id: 5 }], [MATCH, { id: 5 }]].map((matches) => answers(result, matches));
  expect(others).toEqual([true, false, false]);
});

test('a reply that is cut short, or has a column of an unknown type, is refused', () => {
  expect(() => readReply(writeReply('j', resultOf()).subarray(0, -8))).toThrow('cut short');
  const odd = resultOf();
  odd.results[0].seats.columns.push({ name: 'gold', type: 'BLOB', values: new Float64Array(0) });
  expect(() => readReply(writeReply('j', odd))).toThrow('not those of results');
});

test.each([
  ['redis://:s3cret@example.test', 'redis://example.test:6379', 's3cret'],
  ['rediss://me:s3cret%2F@example.test:7000/2', 'rediss://example.test:7000/2', 's3cret/'],
  ['redis://:a@s3cret%@[::1]:7000', 'redis://[::1]:7000', 'a@s3cret%'],
  ['redis://:a s3cret@example.test', 'redis://example.test:6379', 'a s3cret'],
  ['redis://example.test?password=s3cret', 'redis://example.test:6379', 's3cret'],
])('the password of %s is used, and never shown', (url, shown, password) => {
  expect(parseQueueUrl(url)).toMatchObject({ shown, password });
  expect(hidePasswords(`--queue=${url}`)).not.toContain('s3cret');
});

test.each(['example.test:6379', 'http://:s3cret@example.test', 'redis://:s3cret/x@example.test', ''])(
  'the URL "%s" is refused without being repeated',
  (url) => {
    expect(() => parseQueueUrl(url)).toThrow(/^(?!.*s3cret).*not a Redis URL/);
  },
);
