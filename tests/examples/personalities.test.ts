import { expect, test } from 'vitest';
import { autoplay, VERDICT_ONLY } from '../support/cli.ts';
import { example } from '../support/own-games.ts';
import { scratchFolder } from '../support/scratch.ts';

async function run(name, seeds) {
  const flags = ['--seeds', seeds, '--json', ...VERDICT_ONLY];
  const { json } = await autoplay(scratchFolder(), 'run', example(`personalities/${name}.yaml`), ...flags);
  expect(json.games.errored).toBe(0);
  return json;
}

test('the builder beats the other personalities', async () => {
  const { matrix } = await run('matchups', '20');
  expect(matrix.overall.find(({ name }) => name === 'builder').lean).toBe('strong');
});

test('the ablation values every building', async () => {
  expect((await run('ablate', '40')).ablation).toHaveLength(135);
});

test('the screen moves the knobs of personalities and cities', async () => {
  const { screening } = await run('screen', '40');
  expect(new Set(screening.map(({ knob }) => knob.split('.')[0]))).toEqual(new Set(['personalities', 'cities']));
});
