import type { BatchResult, GateResult } from '../results.ts';
import type { MatchLine } from './data.ts';

/** A match worth watching, and why. */
export interface TellingMatch {
  line: MatchLine;
  why: string;
}

function behindGates(lines: readonly MatchLine[], gates: readonly GateResult[]): TellingMatch[][] {
  const suspects = lines.filter(({ behind }) => behind.length > 0);
  const urgency = ({ verdict, blocking }: GateResult): number => (verdict === 'fail' ? 0 : 2) + (blocking ? 0 : 1);
  return gates
    .toSorted((a, b) => urgency(a) - urgency(b))
    .map(({ name, variant, verdict, seeds }) =>
      seeds.flatMap((seed) => {
        const own = suspects.filter((line) => line.seed === seed && line.behind.includes(name));
        const line = own.find((other) => other.variant === variant) ?? own[0];
        return line ? [{ line, why: `Behind the ${verdict === 'fail' ? 'failed' : verdict} gate “${name}”` }] : [];
      }),
    );
}

function byLength(lines: readonly MatchLine[]): TellingMatch[] {
  const ended = lines.filter(({ openEnded }) => !openEnded).sort((a, b) => Number(a.turns) - Number(b.turns));
  const candidates: [MatchLine | undefined, string][] = [
    [ended[ended.length >> 1], 'A game of typical length'],
    [ended[0], 'The shortest game'],
    [lines.find(({ openEnded }) => openEnded), 'A game that stalled'],
    [ended.at(-1), 'The longest game that ended'],
  ];
  return candidates.flatMap(([line, why]) => (line ? [{ line, why }] : []));
}

/** Finished matches, the most telling first: one behind each gate that does not pass, then their runners-up. */
export function tellingMatches(all: readonly MatchLine[], { gates }: BatchResult): TellingMatch[] {
  const lines = all.filter(({ error }) => error === undefined);
  const causes = behindGates(lines, gates);
  const ranked = [
    ...causes.flatMap((matches) => matches.slice(0, 1)),
    ...causes.flatMap((matches) => matches.slice(1, 2)),
    ...byLength(lines),
    ...causes.flat(),
  ];
  const seen = new Set<MatchLine>();
  return ranked.filter(({ line }) => !seen.has(line) && seen.add(line));
}
