import type { Gate, Measure } from '../../batch/experiment/experiment.ts';
import { countGames } from '../../batch/store/batches.ts';
import { judgeGate, SHOWN_CONFIDENCE } from '../gates/judge.ts';
import type { Sample } from '../gates/sample.ts';
import type { Verdict } from '../gates/verdict.ts';
import { counterparts, seedSet, versusOf } from '../gates/versus.ts';
import { contextOf } from '../judge-gates.ts';
import type { GateResult } from '../results.ts';
import { counted } from '../wording.ts';
import { differencesBetween } from './differences.ts';
import { variantsPlayedAlike } from './digests.ts';
import { measuresToCompare } from './measures.ts';
import { movementOf, type Pair } from './movements.ts';
import type { ComparedSide, Comparison, GateMovement } from './results.ts';
import { ifRecorded, type Side } from './side.ts';

interface Sides {
  a: Side;
  b: Side;
  /** The variants whose matches went the same on both. */
  alike: ReadonlySet<string>;
}

/** A measure's samples on each side, if both record what it needs. */
async function readBoth({ a, b }: Sides, measure: Measure): Promise<[Sample[], Sample[]] | undefined> {
  const after = await ifRecorded(b.read(measure));
  const before = after && (await ifRecorded(a.read({ ...measure, variant: undefined })));
  return before && [before, after];
}

function pairsOf({ a, b, alike }: Sides, measure: Measure, [before, after]: [Sample[], Sample[]]): Pair[] {
  return after
    .map((sample) => {
      const candidates = counterparts(sample.variant, before);
      const versus = versusOf(sample, b.scope.batch, candidates, a.scope.batch, alike.has(sample.variant));
      return { measure, sample, versus };
    })
    .filter(({ versus }) => versus.rows.length > 0);
}

/** Hands over each measure's pairs in turn. They are read again on each call: all at once would not fit in memory. */
async function eachMetric(
  sides: Sides,
  ways: Measure[][],
  visit: (pairs: Pair[], way: Measure) => void,
): Promise<void> {
  for (const alternatives of ways) {
    for (const measure of alternatives) {
      const both = await readBoth(sides, measure);
      if (!both) continue;
      visit(pairsOf(sides, measure, both), measure);
      break;
    }
  }
}

type GatePair = Pair & Pick<GateMovement, 'verdicts'>;

/** A gate on both sides' games. One that is itself about a change is left out. */
async function gatePairs(sides: Sides, gate: Gate): Promise<GatePair[]> {
  const both = gate.change ? undefined : await readBoth(sides, gate);
  if (!both) return [];
  const [before, after] = [sides.a, sides.b].map(({ scope }, side) => judgeGate(gate, both[side], contextOf(scope)));
  return pairsOf(sides, gate, both).map((pair) => {
    const verdictIn = (results: GateResult[], variant: string): Verdict =>
      results.find((result) => result.variant === variant && result.group === pair.sample.group)?.verdict ??
      'inconclusive';
    return { ...pair, verdicts: [verdictIn(before, pair.versus.name), verdictIn(after, pair.sample.variant)] };
  });
}

/** A side in brief, and what it lacks. */
async function describe({ scope: { store, batch } }: Side): Promise<{ side: ComparedSide; notes: string[] }> {
  const { played, errored } = await countGames(store, batch);
  const { name, game, digest } = batch;
  const notes = [
    ...(digest === null ? [`${name} is partial.`] : []),
    ...(errored > 0 ? [`In ${name}, ${counted(errored, 'match', 'matches')} crashed or hung, and cannot count.`] : []),
  ];
  return { side: { name, game: { name: game.name, version: game.version }, games: played, digest }, notes };
}

/** What to know about how the games were matched, from the pairs of a measure that every game has. */
function pairingNotes({ a, b }: Sides, pairs: readonly Pair[]): string[] {
  const notes = pairs.flatMap(({ sample, versus }) => {
    const seeds = Math.max(seedSet(sample.rows).size, seedSet(versus.rows).size);
    const cause =
      a.scope.batch.game.name === b.scope.batch.game.name ? 'share too few seeds' : 'are of different games';
    return [
      ...(versus.name === sample.variant ? [] : [`Variant ${sample.variant} is compared with ${versus.name}.`]),
      ...(versus.paired
        ? []
        : [`The two ${cause}, so they are compared unpaired, which takes more games to show a change.`]),
      ...(versus.paired && versus.shared < seeds
        ? [`Only the ${counted(versus.shared, 'seed')} that both played count.`]
        : []),
      ...(sample.endless || versus.endless ? ['Capped games leave a change in length unknown, or only a bound.'] : []),
    ];
  });
  return [...new Set(notes)];
}

/** What moved from one side to the other. The gates are those of `b`. */
export async function compareSides(a: Side, b: Side): Promise<Comparison> {
  const sides: Sides = { a, b, alike: await variantsPlayedAlike(a.scope, b.scope) };
  const gates: GatePair[] = [];
  for (const gate of b.scope.batch.experiment.gates) gates.push(...(await gatePairs(sides, gate)));

  // Every interval depends on how many lines there are, so those are counted first.
  const measures: Measure[][] = [];
  let lines = gates.length;
  let matching: Pick<Comparison, 'paired' | 'notes'> | undefined;
  await eachMetric(sides, await measuresToCompare(a.scope, b.scope), (pairs, measure) => {
    matching ??= { paired: pairs.every(({ versus }) => versus.paired), notes: pairingNotes(sides, pairs) };
    measures.push([measure]);
    lines += pairs.length;
  });
  const metrics: Comparison['metrics'] = [];
  await eachMetric(sides, measures, (pairs) => metrics.push(...pairs.map((pair) => movementOf(pair, lines))));

  const [first, second] = [await describe(a), await describe(b)];
  return {
    a: first.side,
    b: second.side,
    paired: matching?.paired ?? false,
    confidence: SHOWN_CONFIDENCE,
    ...differencesBetween(a.scope.batch, b.scope.batch),
    gates: gates.map((pair) => ({ ...movementOf(pair, lines), verdicts: pair.verdicts })),
    metrics,
    notes: [...first.notes, ...second.notes, ...(matching?.notes ?? [])],
  };
}
