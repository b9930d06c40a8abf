import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Party } from '../../../sim/tactics/campaign/party.ts';
import { Ruleset } from '../../../sim/tactics/ruleset/ruleset.ts';
import { playOnce, shipped, tactics } from '../../support/tactics.ts';

const used = ({ events }, kind, isParty = true) =>
  events.filter((event) => event.kind === kind && (event.seat === 0) === isParty).map(({ name }) => name);

test.each(['novice', 'veteran', 'mcts'])('%s uses no banned name, whatever is banned', async (player) => {
  expect(tactics.bans).toEqual(['tactic', 'item', 'bought']);
  const bans = fc.constantFrom(...tactics.bans).chain((kind) => fc.subarray(tactics.content[kind], { minLength: 3 }));
  const holds = async (seed, banned) => {
    const record = await playOnce(player, seed, { banned });
    const names = tactics.bans.flatMap((kind) => used(record, kind));
    expect(names.length).toBeGreaterThan(0);
    expect(names.filter((name) => banned.includes(name))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), bans, holds), { numRuns: player === 'mcts' ? 2 : 8 });
});

test('a ban does not bind the enemy', async () => {
  const record = await playOnce('veteran', 1, { banned: tactics.content.tactic });
  expect(used(record, 'tactic')).toEqual([]);
  expect(used(record, 'tactic', false).length).toBeGreaterThan(0);
});

test('a party holds no banned item from its kit, an officer or a reward', () => {
  const rules = new Ruleset(shipped);
  const stated = shipped.parties.at(-1);
  const items = [...shipped.gear, ...shipped.supplies].map(({ id }) => id);
  const held = (banned) => {
    const party = Party.stated(rules, stated, undefined, banned);
    party.receive({ gold: 0, items: { salve: 1, mail: 1 } });
    return [...items.filter((id) => party.countOf(id) > 0), ...party.officers.flatMap(({ gear }) => gear)];
  };
  expect(held([]).length).toBeGreaterThan(5);
  expect(held(items)).toEqual([]);
});
