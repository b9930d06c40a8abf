import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay, VERDICT_ONLY } from '../support/cli.ts';
import { countWins, example, openGame } from '../support/own-games.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

const run = (file, ...flags) => autoplay(scratchFolder(), 'run', file, '--json', ...VERDICT_ONLY, ...flags);

async function expectSound(path) {
  const { code, json } = await run(example(path));
  expect([code, json.games.errored, json.gates.length > 1]).toEqual([0, 0, true]);
  expect((await autoplay(scratchFolder(), 'check', example(path), '--seeds', '3', '--json')).json.findings).toEqual([]);
}

test.each(['pig.yaml', 'connect-four.yaml'])('%s passes its gates and the check', expectSound);

test('in the deck-builder, search that follows the script in its rollouts beats it', async () => {
  const game = example('deck-builder.ts');
  const search = { ai: 'mcts', rollout: 'buyer', iterations: 100 };
  const wins =
    (await countWins({ game, players: [search, 'buyer'] }, 0, 25)) +
    (await countWins({ game, players: ['buyer', search] }, 1, 25));
  expect(wins).toBeGreaterThan(25);
  const { play } = await openGame({ game, players: ['buyer', 'buyer'] });
  const boughtBy = ({ events }, seat) => events.filter((event) => event.seat === seat).map(({ name }) => name);
  const banned = boughtBy(await play(1), 0).slice(0, 2);
  expect(boughtBy(await play(1, undefined, [banned, []]), 0).filter((name) => banned.includes(name))).toEqual([]);
});

describeWith('python3', 'Python', () => {
  test('the duel passes its gates and the check', () => expectSound('python/duel.yaml'));
});

describeWith('godot3-server', 'Godot', () => {
  test('the gold rush passes its gates and the check', () => expectSound('godot/gold-rush.yaml'));

  test('a script error, after which Godot would run on for ever, is an error at once', async () => {
    const folder = scratchFolder();
    cpSync(example('godot'), folder, { recursive: true });
    const script = join(folder, 'gold_rush.gd');
    writeFileSync(script, readFileSync(script, 'utf8').replace('miner.gold +=', 'miner.silver +='));
    const { code, json } = await run(join(folder, 'gold-rush.yaml'), '--seeds', '1');
    expect([code, json.errors[0].message]).toEqual([4, expect.stringMatching(/fail_on: "SCRIPT ERROR/)]);
  });
});

describeWith('freeciv-server', 'Freeciv', () => {
  const freeciv = example('freeciv/skill.yaml');

  test('a short game is recorded turn by turn, capped, and the same each time', async () => {
    const folder = scratchFolder();
    const play = () =>
      autoplay(folder, 'run', freeciv, '--seeds', '1', '--turn-limit', '12', '--json', ...VERDICT_ONLY);
    const { json } = await play();
    expect(json.games).toMatchObject({ played: 2, capped: 2, errored: 0 });
    expect((await play()).json.digest).toBe(json.digest);
    const query = 'SELECT count(*) AS n, max(turn) AS last, max(cities) > 0 AS settled FROM turns';
    expect((await autoplay(folder, 'sql', query, '--json')).json).toEqual([{ n: 48, last: 12, settled: true }]);
  });
});
