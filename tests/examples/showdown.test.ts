import { expect, test } from 'vitest';
import { autoplay, VERDICT_ONLY } from '../support/cli.ts';
import { example } from '../support/own-games.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

describeWith(example('showdown/node_modules/@pkmn/sim'), 'Pokémon Showdown', () => {
  test('it passes the check', async () => {
    const { json } = await autoplay(
      scratchFolder(),
      'check',
      example('showdown/raised.yaml'),
      '--seeds',
      '2',
      '--json',
    );
    expect(json.findings).toEqual([]);
  });

  test('each seat is dealt six species on turn 1, and greedy beats random', async () => {
    const folder = scratchFolder();
    const game = ['--game', example('showdown/showdown.ts'), '--players', 'greedy,random'];
    const { json } = await autoplay(folder, 'run', ...game, '--seeds', '10', '--json', ...VERDICT_ONLY);
    expect(json.games).toMatchObject({ played: 10, errored: 0, capped: 0 });
    const query = `SELECT (SELECT count(*) FROM events WHERE kind = 'species' AND turn = 1) AS dealt,
      (SELECT count(*) >= 8 FROM games WHERE winner_seat = 0) AS wins`;
    expect((await autoplay(folder, 'sql', query, '--json')).json).toEqual([{ dealt: 120, wins: true }]);
  });
});
