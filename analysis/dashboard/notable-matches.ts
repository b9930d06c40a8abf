import type { GateResult } from '../results.ts';
import type { MatchLine, SeedLink } from './data.ts';

/** A replay costs as much as a match, so a small batch gets fewer. */
const GAMES_PER_REPLAY = 5;
const MOST_USUAL_REPLAYS = 3;

export const usualReplays = (games: number): number =>
  Math.min(MOST_USUAL_REPLAYS, Math.ceil(games / GAMES_PER_REPLAY));

/** A match worth watching, and why. */
export interface NotableMatch {
  line: MatchLine;
  why: string;
}

function byLength(lines: readonly MatchLine[]): NotableMatch[] {
  const ended = lines.filter(({ openEnded }) => !openEnded).sort((a, b) => Number(a.turns) - Number(b.turns));
  const candidates: [MatchLine | undefined, string][] = [
    [ended[ended.length >> 1], 'A game of typical length'],
    [ended[0], 'The shortest game'],
    [lines.find(({ openEnded }) => openEnded), 'A game that stalled'],
    [ended.at(-1), 'The longest game that ended'],
  ];
  return candidates.flatMap(([line, why]) => (line ? [{ line, why }] : []));
}

/** Finished matches, the most notable first: two behind each gate that does not pass, some by length, then the rest behind gates. */
export function notableMatches(
  all: readonly MatchLine[],
  links: readonly SeedLink[],
  gates: readonly GateResult[],
): NotableMatch[] {
  const lines = all.filter(({ error }) => error === undefined);
  const byId = new Map(lines.map((line) => [line.id, line]));
  const keyOf = (...parts: (string | undefined)[]): string => JSON.stringify(parts);
  const failed = new Set(
    gates.filter(({ verdict }) => verdict === 'fail').map(({ name, variant, group }) => keyOf(name, variant, group)),
  );
  const taken = new Map<string, number>();
  const linked = links.flatMap(({ gate, variant, group, match }) => {
    const [key, line] = [keyOf(gate, variant, group), byId.get(match)];
    if (gate === undefined || !line) return [];
    const rank = taken.get(key) ?? 0;
    taken.set(key, rank + 1);
    return [{ line, rank, why: `Behind the ${failed.has(key) ? 'failed' : 'inconclusive'} gate “${gate}”` }];
  });
  const ranked = [
    ...linked.filter(({ rank }) => rank < 2),
    ...byLength(lines),
    ...linked,
    ...lines.flatMap((line) => line.behind.slice(0, 1).map((gate) => ({ line, why: `Behind the gate “${gate}”` }))),
  ];
  const seen = new Set<MatchLine>();
  return ranked.filter(({ line }) => !seen.has(line) && seen.add(line)).map(({ line, why }) => ({ line, why }));
}
