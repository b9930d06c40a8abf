import type { Gate, Measure } from '../../batch/experiment/experiment.ts';
import { countGames } from '../../batch/store/batches.ts';
import { judgeGate, SHOWN_CONFIDENCE } from '../gates/judge.ts';
import type { Sample } from '../gates/sample.ts';
import { counterparts, versusOf } from '../gates/versus.ts';
import { contextOf } from '../judge-gates.ts';
import { counted } from '../wording.ts';
import { differencesBetween } from './differences.ts';
import { measuresToCompare } from './measures.ts';
import { movementOf, type Pair } from './movements.ts';
import type { ComparedSide, Comparison, GateMovement } from './results.ts';
import { ifRecorded, type Side } from './side.ts';

type Sides = [a: Side, b: Side];

/** A measure's samples on each side, if both record what it needs. */
async function readBoth([a, b]: Sides, measure: Measure): Promise<[Sample[], Sample[]] | undefined> {
  const after = await ifRecorded(b.read(measure));
  const before = after && (await ifRecorded(a.read({ ...measure, variant: undefined })));
  return before && [before, after];
}

function pairsOf([a, b]: Sides, measure: Measure, [before, after]: [Sample[], Sample[]]): Pair[] {
  return after
    .map((sample) => {
      const versus = versusOf(sample, b.scope.batch, counterparts(sample.variant, before), a.scope.batch);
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

/** The second side's gates, on both sides' games. Gates that are themselves about a change are left out. */
async function gatePairs(sides: Sides): Promise<(Pair & Pick<GateMovement, 'verdicts'>)[]> {
  const judged = async (gate: Gate): ReturnType<typeof gatePairs> => {
    const both = await readBoth(sides, gate);
    if (!both) return [];
    const [before, after] = both.map((samples, side) => judgeGate(gate, samples, contextOf(sides[side].scope)));
    return pairsOf(sides, gate, both).map((pair) => {
      const verdictIn = (results: typeof before, variant: string): GateMovement['verdicts'][0] =>
        results.find((result) => result.variant === variant && result.group === pair.sample.group)?.verdict ??
        'inconclusive';
      return { ...pair, verdicts: [verdictIn(before, pair.versus.name), verdictIn(after, pair.sample.variant)] };
    });
  };
  const pairs = [];
  for (const gate of sides[1].scope.batch.experiment.gates) if (!gate.change) pairs.push(...(await judged(gate)));
  return pairs;
}

async function describe({ scope: { store, batch } }: Side): Promise<ComparedSide & { notes: string[] }> {
  const { played, errored } = await countGames(store, batch);
  const { name, game, digest } = batch;
  const notes = [
    ...(digest === null ? [`${name} is partial.`] : []),
    ...(errored > 0 ? [`In ${name}, ${counted(errored, 'match', 'matches')} crashed or hung, and cannot count.`] : []),
  ];
  return { name, game: { name: game.name, version: game.version }, games: played, digest, notes };
}

/** What to know about how the games were matched, from the pairs of a measure that every game has. */
function pairingNotes([a, b]: Sides, pairs: readonly Pair[]): string[] {
  const notes = pairs.flatMap(({ sample, versus }) => {
    const seeds = Math.max(...[sample, versus].map(({ rows }) => new Set(rows.map(({ seed }) => seed)).size));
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

/** What moved from one side to the other. */
export async function compareSides(...sides: Sides): Promise<Comparison> {
  const gates = await gatePairs(sides);
  const measures: Measure[][] = [];
  let lines = gates.length;
  let matching: Pick<Comparison, 'paired' | 'notes'> | undefined;
  await eachMetric(sides, await measuresToCompare(sides[0].scope, sides[1].scope), (pairs, measure) => {
    matching ??= { paired: pairs.every(({ versus }) => versus.paired), notes: pairingNotes(sides, pairs) };
    measures.push([measure]);
    lines += pairs.length;
  });
  const metrics: Comparison['metrics'] = [];
  await eachMetric(sides, measures, (pairs) => metrics.push(...pairs.map((pair) => movementOf(pair, lines))));

  const [{ notes: notesOfA, ...a }, { notes: notesOfB, ...b }] = [await describe(sides[0]), await describe(sides[1])];
  return {
    a,
    b,
    paired: matching?.paired ?? false,
    confidence: SHOWN_CONFIDENCE,
    ...differencesBetween(sides[0].scope.batch, sides[1].scope.batch),
    gates: gates.map((pair) => ({ ...movementOf(pair, lines), verdicts: pair.verdicts })),
    metrics,
    notes: [...notesOfA, ...notesOfB, ...(matching?.notes ?? [])],
  };
}
