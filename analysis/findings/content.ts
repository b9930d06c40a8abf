import { storedTableOf } from '../../batch/store/layout.ts';
import type { Scope } from '../scope/scope.ts';
import { sum } from '../statistics/intervals.ts';
import { counted } from '../wording.ts';
import { groupBy, surplusOf } from './evidence.ts';
import { exampleSeeds, type Finding, RISK } from './finding.ts';
import { listed, outOf } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const NEARLY_ALWAYS = 0.9;
const MOST_WINNERS_NAMED = 3;
/** In fewer games, much goes unpicked by chance. */
const LEAST_GAMES_FOR_ABSENCE = 30;
const MOST_UNPICKED_NAMED = 8;

/** Content whose owner nearly always wins, when its rivals lack it. */
export function findWinningContent(games: readonly PlayedGame[], share: number): Finding[] {
  // A seat that wins anyway also picks more, which says nothing about what it picks.
  const decided = games.filter(({ winner }) => winner >= 0);
  const winsBySeat = groupBy(decided, ({ winner }) => winner);
  const usualShare = (seat: number): number => (winsBySeat.get(seat)?.length ?? 0) / decided.length;
  const trials = decided.flatMap(({ seed, winner, seats, picks }) =>
    [...(picks ?? [])]
      .filter(([, owners]) => owners.length <= seats.length / 2)
      .map(([content, owners]) => ({
        content,
        seed,
        won: owners.includes(winner),
        chance: Math.min(1, sum(owners.map(usualShare))),
      })),
  );
  const contents = [...groupBy(trials, ({ content }) => content)].map(([name, own]) => ({
    name,
    own,
    ...surplusOf(own),
  }));
  const winners = contents
    .filter(
      ({ wins, games, luck }) => wins >= NEARLY_ALWAYS * games && luck <= (RISK.content * share) / contents.length,
    )
    .sort((a, b) => a.luck - b.luck);
  if (winners.length === 0) return [];
  const records = winners.map(({ name, wins, games }) => `"${name}" (${outOf(wins, games)})`);
  return [
    {
      kind: 'always_wins',
      message: `A seat nearly always wins if, unlike its rivals, it has this by the midpoint: ${listed(records, MOST_WINNERS_NAMED)}. It may be too strong, or only a sign of leading.`,
      seeds: exampleSeeds(winners[0].own.filter(({ won }) => won)),
    },
  ];
}

/** Content that the game declares, and that no event in the whole batch names. */
export async function findUnpickedContent({ store, batch }: Scope, games: number): Promise<Finding[]> {
  if (!batch.game.content || games < LEAST_GAMES_FOR_ABSENCE) return [];
  const seen = await store.all<{ kind: string; name: string }>(
    `SELECT DISTINCT kind, name FROM ${storedTableOf(batch.id, 'topics')}`,
  );
  const seenByKind = groupBy(seen, ({ kind }) => kind);
  const parts = Object.entries(batch.game.content).flatMap(([kind, names]) => {
    const picked = new Set(seenByKind.get(kind)?.map(({ name }) => name));
    const unpicked = names.filter((name) => !picked.has(name));
    return unpicked.length > 0
      ? [`${kind}, ${unpicked.length} of ${names.length} (${listed(unpicked, MOST_UNPICKED_NAMED)})`]
      : [];
  });
  if (parts.length === 0) return [];
  return [
    {
      kind: 'never_picked',
      message: `Some content is never picked in ${counted(games, 'game')}: ${parts.join('; ')}.`,
      seeds: [],
    },
  ];
}
