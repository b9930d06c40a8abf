import { rowsAgainst } from '../gates/explain.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import type { MatchLine } from './data.ts';
import { samplesOf } from './measures.ts';

/** A result names seeds. Where a seed has several matches, these are the ones that pull against the gate. */
async function culprits(scope: Scope, results: readonly GateResult[]): Promise<Map<GateResult, Set<number>>> {
  const { gates, rotateSeats } = scope.batch.experiment;
  const found = new Map<GateResult, Set<number>>();
  for (const gate of rotateSeats ? gates : []) {
    const own = results.filter(({ name, versus }) => name === gate.name && versus === undefined);
    const samples = own.length > 0 ? await samplesOf(scope, gate) : [];
    for (const result of own) {
      const sample = samples.find(({ variant, group }) => variant === result.variant && group === result.group);
      if (!sample || result.value === null) continue;
      const rows = rowsAgainst(gate, { atLeast: result.at_least, atMost: result.at_most }, sample, result.value);
      found.set(result, new Set(rows.map(({ match }) => match)));
    }
  }
  return found;
}

/** Adds to each line the gates that it is behind. */
export async function markCauses(
  scope: Scope,
  lines: readonly MatchLine[],
  gates: readonly GateResult[],
): Promise<void> {
  const results = gates.filter(({ seeds }) => seeds.length > 0);
  const against = await culprits(scope, results);
  const variants = new Set(lines.map(({ variant }) => variant));
  const bySeed = new Map<number, MatchLine[]>(results.flatMap(({ seeds }) => seeds).map((seed) => [seed, []]));
  for (const line of lines) bySeed.get(line.seed)?.push(line);
  for (const result of results) {
    const { name, variant, seeds } = result;
    for (const seed of seeds) {
      // A gate over several variants at once goes by a name that is none of theirs.
      const own = (bySeed.get(seed) ?? []).filter((line) => line.variant === variant || !variants.has(variant));
      const guilty = own.filter(({ id }) => against.get(result)?.has(id));
      for (const { behind } of guilty.length > 0 ? guilty : own) if (!behind.includes(name)) behind.push(name);
    }
  }
}
