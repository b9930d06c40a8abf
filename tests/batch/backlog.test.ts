import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backlog } from '../../batch/run/backlog.ts';

/** Takes all the jobs of a plan whose variants are named for the milliseconds that a match takes. */
function jobsOf(variants, seeds, most = 100) {
  const plan = Array.from({ length: seeds }, (_, seed) => variants.map((variant) => ({ variant, seed }))).flat();
  const backlog = new Backlog(plan.map((match, id) => ({ ...match, id })).values(), plan.length);
  const jobs = [];
  while (backlog.remaining > 0) {
    const job = backlog.take(50, most);
    backlog.learn(job.map(({ variant }) => ({ variant, matches: 1, milliseconds: Number(variant) })));
    jobs.push(job);
  }
  return jobs;
}

test('the first half goes in planned order, and the rest slowest first', () => {
  const order = jobsOf(['60', '900', '70'], 4).map(([{ variant }]) => Number(variant));
  expect(order).toEqual([60, 900, 70, 60, 900, 70, 900, 900, 70, 70, 60, 60]);
});

test('quick matches share a job, but never with a slow one', () => {
  const jobs = jobsOf(['1', '1.5', '900'], 100);
  expect(Math.max(...jobs.map(({ length }) => length))).toBeGreaterThan(20);
  expect(jobs.filter((job) => job.length > 1 && job.some(({ variant }) => variant === '900'))).toEqual([]);
});

test('every match is sent exactly once', () => {
  const costs = fc.uniqueArray(fc.nat(80).map(String), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(costs, fc.nat(60), fc.integer({ min: 1, max: 30 }), (variants, seeds, most) => {
      const ids = jobsOf(variants, seeds, most).flatMap((job) => job.map(({ id }) => id));
      expect(ids.sort((a, b) => a - b)).toEqual([...Array(variants.length * seeds).keys()]);
    }),
  );
});
