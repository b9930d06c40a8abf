import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay, projectRoot, VERDICT_ONLY } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const tutorial = readFileSync(join(projectRoot, 'docs', 'tutorial.md'), 'utf8');
const steps = tutorial
  .split('```sh\nnpx autoplay ')
  .slice(1)
  .map((step) => {
    const [command, file] = step.split('\n')[0].split(' ');
    const blocks = step.split('```').filter((_, index) => index > 0 && index % 2 === 0);
    return { command, file, shown: blocks.flatMap((block) => block.split('\n')).filter(Boolean) };
  });

test('the tutorial has its five steps', () => {
  expect(steps.map(({ shown }) => shown.length >= 5)).toEqual(new Array(5).fill(true));
});

test.each(steps)('$command $file prints what the tutorial shows', async ({ command, file, shown }) => {
  const { stdout } = await autoplay(scratchFolder(), command, join(projectRoot, file), ...VERDICT_ONLY);
  expect(shown.filter((line) => !stdout.includes(line))).toEqual([]);
});
