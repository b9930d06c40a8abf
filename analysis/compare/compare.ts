import type { Gate, Measure } from '../../batch/experiment/experiment.ts';
import { rangesOverNames } from '../../batch/experiment/experiment.ts';
import { countGames } from '../../batch/store/batches.ts';
import { listed } from '../findings/phrases.ts';
import { judgeGate } from '../gates/judge.ts';
import { isUncertain, SHOWN_CONFIDENCE, type Versus } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import type { Verdict } from '../gates/verdict.ts';
import { counterparts, haveLikeSeeds, versusOf, withVanished } from '../gates/versus.ts';
import { groupBy } from '../group-by.ts';
import { contextOf } from '../judge-gates.ts';
import type { GateResult } from '../results.ts';
import { counted } from '../wording.ts';
import { differencesBetween, unexplainedNotes } from './differences.ts';
import { compareDigests } from './digests.ts';
import { measuresToCompare } from './measures.ts';
import { type Line, lineOf, movementOf } from './movements.ts';
import type { ComparedSide, Comparison, GateMovement } from './results.ts';
import { ifRecorded, type Side } from './side.ts';

const MOST_LINES_NAMED = 3;

interface Sides {
  a: Side;
  b: Side;
  /** The variants whose matches went the same on both. */
  alike: ReadonlySet<string>;
}

/** A statistic's rows on the second side, and on the first. */
interface Pair {
  sample: Sample;
  versus: Versus;
}

/** A measure's samples on each side, if both record what it needs. */
async function readBoth({ a, b }: Sides, measure: Measure): Promise<[Sample[], Sample[]] | undefined> {
  const after = await ifRecorded(b.read(measure));
  const before = after && (await ifRecorded(a.read({ ...measure, variant: undefined })));
  return before && [before, withVanished(after, before, a.scope.batch.name)];
}

function pairsOf({ a, b, alike }: Sides, [before, after]: [Sample[], Sample[]]): Pair[] {
  return after
    .map((sample) => {
      const candidates = counterparts(sample.variant, before);
      return { sample, versus: versusOf(sample, b.scope.batch, candidates, a.scope.batch, alike.has(sample.variant)) };
    })
    .filter(({ versus }) => versus.rows.size > 0);
}

/** A gate on both sides' games. One that is itself about a change, or about content, is left out. */
async function gateLines(sides: Sides, gate: Gate): Promise<(Line & Pick<GateMovement, 'verdicts'>)[]> {
  const both = gate.change || rangesOverNames(gate) ? undefined : await readBoth(sides, gate);
  if (!both) return [];
  const [before, after] = [sides.a, sides.b].map(({ scope }, side) => judgeGate(gate, both[side], contextOf(scope)));
  return pairsOf(sides, both).map(({ sample, versus }) => {
    const verdictIn = (results: GateResult[], variant: string): Verdict =>
      results.find((result) => result.variant === variant && result.group === sample.group)?.verdict ?? 'inconclusive';
    const verdicts: GateMovement['verdicts'] = [verdictIn(before, versus.name), verdictIn(after, sample.variant)];
    return { ...lineOf(gate, sample, versus, true), verdicts };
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
  const [one, other] = [a.scope.batch.game, b.scope.batch.game];
  const unshared = haveLikeSeeds(one, other) ? 'share too few seeds' : 'have no seeds, and not the same ids';
  const cause = one.name === other.name ? unshared : 'are of different games';
  return pairs.flatMap(({ sample, versus }) => [
    ...(versus.name === sample.variant ? [] : [`Variant ${sample.variant} is compared with ${versus.name}.`]),
    ...(versus.paired
      ? []
      : [`The two ${cause}, so they are compared unpaired, which takes more games to show a change.`]),
    ...(versus.paired && versus.shared < Math.max(sample.rows.seeds, versus.rows.seeds)
      ? [`Only the ${counted(versus.shared, 'seed')} that both played count.`]
      : []),
  ]);
}

function endingNotes(pairs: readonly Pair[]): string[] {
  const { uses } = pairs.find(({ sample, versus }) => isUncertain(sample) || isUncertain(versus))?.sample ?? {};
  if (!uses) return [];
  if (uses.length) return ['Capped games leave a change in length unknown, or only a bound.'];
  if (uses.winner)
    return ['Games with no known winner widen a change in wins to every way that they could have ended.'];
  return ['A first_turn that never came leaves a change in it unknown, or only a bound.'];
}

/** The lines' own notes, each said once. */
function lineNotes(lines: readonly Line[]): string[] {
  return [...groupBy(lines, ({ note }) => note)].flatMap(([note, own]) => {
    const names = new Set(own.map(({ name, group }) => (group === undefined ? name : `${name} [${group}]`)));
    return note ? [`${listed([...names], MOST_LINES_NAMED)}: ${note}`] : [];
  });
}

/** What moved from one side to the other. The gates are those of `b`. */
export async function compareSides(a: Side, b: Side): Promise<Comparison> {
  const digests = await compareDigests(a.scope, b.scope);
  const sides: Sides = { a, b, alike: digests.alike };
  const gates: Awaited<ReturnType<typeof gateLines>> = [];
  for (const gate of b.scope.batch.experiment.gates) gates.push(...(await gateLines(sides, gate)));

  const metrics: Line[] = [];
  const notes = unexplainedNotes(a.scope.batch, b.scope.batch, digests.byVariant);
  const unexplained = notes.length > 0 || undefined;
  const leftOut = b.scope.batch.experiment.gates.filter(rangesOverNames).map(({ name }) => `"${name}"`);
  if (leftOut.length > 0) notes.push(`Gates on content or meta_share are not compared: ${leftOut.join(', ')}.`);
  let paired: boolean | undefined;
  for (const alternatives of await measuresToCompare(a.scope, b.scope)) {
    for (const measure of alternatives) {
      const both = await readBoth(sides, measure);
      if (!both) continue;
      const pairs = pairsOf(sides, both);
      notes.push(...(paired === undefined ? pairingNotes(sides, pairs) : []), ...endingNotes(pairs));
      paired ??= pairs.every(({ versus }) => versus.paired);
      for (const { sample, versus } of pairs) metrics.push(lineOf(measure, sample, versus));
      break;
    }
  }

  const lines = [...gates, ...metrics];
  const [first, second] = [await describe(a), await describe(b)];
  return {
    a: first.side,
    b: second.side,
    paired: paired ?? false,
    confidence: SHOWN_CONFIDENCE,
    ...differencesBetween(a.scope.batch, b.scope.batch),
    gates: gates.map(({ verdicts, ...line }) => ({ ...movementOf(line, lines.length), verdicts })),
    metrics: metrics.map((line) => movementOf(line, lines.length)),
    notes: [...new Set([...first.notes, ...second.notes, ...notes, ...lineNotes(lines)])],
    unexplained,
  };
}
