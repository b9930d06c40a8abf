import { chmodSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectRoot, start } from '../support/cli.ts';
import { example } from '../support/own-games.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

describeWith('rustc', "a studio's project", (rustc) => {
  test('goes as its page says, from init to a gated branch', async () => {
    const tools = scratchFolder({
      autoplay: `#!/bin/sh\nexec "${process.execPath}" "${projectRoot}/dist/cli/main.js" "$@"`,
    });
    chmodSync(join(tools, 'autoplay'), 0o755);
    const cwd = scratchFolder({
      'package.json': { devDependencies: { 'autoplay-harness': 'git+https://example.test/a.git' } },
    });
    cpSync(example('studio'), cwd, { recursive: true });
    const who = { NAME: 'test', EMAIL: 'test@example.test' };
    const env = { PATH: tools + delimiter + process.env.PATH };
    for (const [key, value] of Object.entries(who)) env[`GIT_AUTHOR_${key}`] = env[`GIT_COMMITTER_${key}`] = value;
    const read = (...path) => readFileSync(join(cwd, ...path), 'utf8');

    const page = readFileSync(join(projectRoot, 'docs', 'studio.md'), 'utf8');
    const blocks = [...page.matchAll(/^```(\w*)\n(.*?)^```/gms)].slice(1);
    let printed = '';
    for (const [, language, code] of blocks) {
      const lines = code.trimEnd().split('\n');
      if (language === 'yaml') writeFileSync(join(cwd, lines[0].slice('# '.length)), code);
      else if (language === '') for (const line of lines) expect(printed).toContain(line);
      else printed = '';
      for (const line of language === 'sh' ? lines : []) {
        const { code: exit, stdout, stderr } = await start('sh', ['-c', line], { cwd, env }).done;
        expect(exit, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
        printed += stdout;
      }
    }
    expect(printed).toMatch(/units\.ogre\.hp.*200.*220/);
    const committed = await start('git', ['show', 'main:data/units.csv'], { cwd }).done;
    expect(committed.stdout).toBe(readFileSync(example('studio/data/units.csv'), 'utf8').replace('120,20', '120,25'));
    const steps = parse(read('.github', 'workflows', 'balance.yml')).jobs.gates.steps.map(({ run }) => run);
    expect(steps.slice(3, 5)).toEqual(['rustc main.rs -o engine', expect.stringContaining('autoplay check')]);
  }, 300_000);

  test('the Rust snippet reads any request, and writes any text', async () => {
    const cwd = scratchFolder({
      'main.rs': `mod autoplay;
        fn main() { autoplay::serve(|r| {
          autoplay::turn(r.turn_limit, &[vec![(r.data_dir.as_str(), r.json["knobs"]["a"].number())], vec![]]);
          autoplay::event(r.seed as u32, r.json["knobs"]["b"].is_true() as usize, &r.players[0], &r.players[1]);
          if r.seed == 1 { autoplay::Outcome::Capped } else { autoplay::Outcome::Ended { winners: vec![0, 1], reason: "\\"" } }
        }) }`,
      'autoplay.rs': readFileSync(example('studio/autoplay.rs')),
    });
    expect(await start(rustc, ['main.rs'], { cwd }).done).toMatchObject({ code: 0, stderr: '' });
    const [data_dir, players] = ['C:\\my "data"\\é', ['😀\u0001', '\b\t\n\f\r/']];
    const request = { turn_limit: 9, players, options: [{}, { x: [null] }], knobs: { a: -1.5e-7, b: true }, data_dir };
    const { child, done } = start(join(cwd, 'main'), [], { cwd });
    child.stdin.end([1, 4294967295].map((seed) => `${JSON.stringify({ ...request, seed })}\n`).join(''));
    const told = (seed) => [
      { type: 'turn', turn: 9, players: [{ [data_dir]: -1.5e-7 }, {}] },
      { type: 'event', turn: seed, seat: 1, kind: players[0], name: players[1] },
    ];
    expect(
      (await done).stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      ...told(1),
      { type: 'end', capped: true },
      ...told(4294967295),
      { type: 'end', winners: [0, 1], reason: '"' },
    ]);
  });
});
