// Which matches are behind each verdict, and which one a seed on the page stands for.
import type { Gate } from '../../batch/experiment/experiment.ts';
import { rangesOverNames } from '../../batch/experiment/experiment.ts';
import { poolSql, poolsOf } from '../../batch/experiment/strata.ts';
import { keptBaseline } from '../../batch/store/baseline/stored.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { sideOf, withBaselineSide } from '../compare/side.ts';
import { judgeGate } from '../gates/judge.ts';
import type { JudgedSample } from '../gates/measurement.ts';
import { readMatchRows } from '../gates/read-rows.ts';
import type { Ruling } from '../gates/ruling.ts';
import { BASELINE, readJudgedSamples } from '../gates/versus.ts';
import { groupBy } from '../group-by.ts';
import { contextOf } from '../judge-gates.ts';
import type { BatchResult, GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import type { SeedLink } from './data.ts';
import { urgencyOf } from './omissions.ts';
import { ifItFits } from './queries.ts';

/** Of each list of seeds, the page shows this many. */
const SEEDS_SHOWN = 5;
const MOST_LINKS = 6000;

type Judged = Pick<BatchResult, 'gates' | 'findings'>;
type Wanted = Omit<SeedLink, 'match'> & Partial<SeedLink>;

/** Match ids, a bit for each. */
class MatchSet {
  size = 0;
  private readonly bits: Uint8Array;

  constructor(lastId: number) {
    this.bits = new Uint8Array((lastId >> 3) + 1);
  }

  has(id: number): boolean {
    return (this.bits[id >> 3] & (1 << (id & 7))) !== 0;
  }

  add(id: number): void {
    if (!this.has(id)) this.size++;
    this.bits[id >> 3] |= 1 << (id & 7);
  }
}

export interface Causes {
  /** By the name of a gate that does not pass. Undefined where only the seeds that it names are known. */
  behind: Map<string, MatchSet | undefined>;
  /** The first seed of every list, the most urgent first, then the second of each, and so on. */
  links: SeedLink[];
}

function seedsShown({ gates, findings }: Judged): Wanted[] {
  const lists = [
    ...gates
      .toSorted((a, b) => urgencyOf([a]) - urgencyOf([b]))
      .map(({ name: gate, variant, group, seeds }) => ({ gate, variant, group, seeds })),
    ...findings.map(({ variant = '', seeds }) => ({ variant, seeds })),
  ];
  return Array.from({ length: SEEDS_SHOWN }, (_, rank) =>
    lists.flatMap(({ seeds, ...list }) => (rank < seeds.length ? [{ ...list, seed: seeds[rank] }] : [])),
  )
    .flat()
    .slice(0, MOST_LINKS);
}

const keyOf = ({ variant, group }: { variant: string; group?: string }): string => JSON.stringify([variant, group]);

/** Judges a gate again, to get at its rows. There are none if the result came from another baseline than the kept one. */
async function readRulings(scope: Scope, gate: Gate, results: readonly GateResult[]) {
  const baseline = gate.versus === BASELINE ? await keptBaseline(scope.store, scope.batch.id) : undefined;
  const samples = await (baseline
    ? withBaselineSide(baseline, scope.definitions, (side) => readJudgedSamples(gate, sideOf(scope), side))
    : readJudgedSamples(gate, sideOf(scope)));
  const rulings: (Ruling & { sample: JudgedSample })[] = [];
  const again = judgeGate(gate, samples, {
    ...contextOf(scope),
    onRuling: (sample, ruling) => rulings.push({ ...ruling, sample }),
  });
  const seeds = new Map(again.map((result) => [keyOf(result), String(result.seeds)]));
  return results.every((result) => seeds.get(keyOf(result)) === String(result.seeds)) ? rulings : [];
}

/** For a gate over stages, notes in each link the stage that is behind the verdict. */
async function findStages(scope: Scope, gate: Gate, links: readonly Wanted[], rulings: Map<string, Ruling>) {
  const checked = await scope.check(gate);
  const byMatch = groupBy(links, ({ match }) => match);
  byMatch.delete(undefined);
  if (!checked.byStage || byMatch.size === 0) return;
  const ids = `match_id IN (${[...byMatch.keys()].join(', ')})`;
  const variants = scope.batch.experiment.variants.map(({ name }) => name);
  await readMatchRows(scope.within([{ seeds: ids, ids }]), checked, variants, ({ rows }) => {
    for (const link of byMatch.get(rows[0].match) ?? []) {
      const own = rows.filter(({ group }) => group === (link.group ?? null));
      link.stage = own.find(rulings.get(keyOf(link))?.behind?.() ?? (() => true))?.stage;
    }
  });
}

/** Gives each link that has no match yet the first of its seed: in its variant, if that is one of the batch's. */
async function findFirstMatches({ store, batch }: Scope, links: readonly Wanted[]): Promise<void> {
  const open = links.filter(({ match }) => match === undefined);
  if (open.length === 0) return;
  const variants = new Set([...batch.experiment.variants.map(({ name }) => name), ...poolsOf(batch.experiment)]);
  const listed = open.map(
    ({ seed, variant }, index) => `(${index}, ${seed}, ${variants.has(variant) ? sqlText(variant) : 'NULL::VARCHAR'})`,
  );
  const found = await store.all<{ link: number; id: number }>(`
    SELECT link, min(match_id) AS id FROM ${tableOf(batch.id, 'matches')}
    JOIN (VALUES ${listed.join(', ')}) l(link, seed, wanted) USING (seed)
    WHERE coalesce(wanted, variant) IN (variant, ${poolSql(batch.experiment)}) GROUP BY link`);
  for (const { link, id } of found) open[link].match = id;
}

export async function readCauses(scope: Scope, result: Judged): Promise<Causes> {
  const { store, batch } = scope;
  const links = seedsShown(result);
  const behind: Causes['behind'] = new Map();
  const [{ last }] = await store.all<{ last: number }>(
    `SELECT max(match_id) AS last FROM ${tableOf(batch.id, 'matches')}`,
  );
  for (const gate of batch.experiment.gates) {
    const results = result.gates.filter(({ name, seeds }) => name === gate.name && seeds.length > 0);
    if (results.length === 0) continue;
    // A gate on content judges names, and only gives examples of their matches.
    const rulings = rangesOverNames(gate) ? [] : await ifItFits(() => readRulings(scope, gate, results));
    const own = links.filter((link) => link.gate === gate.name);
    const byResult = groupBy(own, keyOf);
    const matches = new MatchSet(last);
    for (const { sample, behind: makeTest } of rulings) {
      if (!makeTest) continue;
      const isBehind = makeTest();
      const bySeed = new Map(byResult.get(keyOf(sample))?.map((link) => [link.seed, link]));
      for (const row = sample.rows.cursor(); row.next(); ) {
        if (!isBehind(row)) continue;
        matches.add(row.match);
        const link = bySeed.get(row.seed);
        if (link) link.match ??= row.match;
      }
    }
    behind.set(gate.name, rulings.length > 0 ? matches : undefined);
    await findFirstMatches(scope, own);
    if (!rangesOverNames(gate))
      await findStages(scope, gate, own, new Map(rulings.map((ruling) => [keyOf(ruling.sample), ruling])));
  }
  await findFirstMatches(scope, links);
  return { behind, links: links.filter((link): link is SeedLink => link.match !== undefined) };
}

/** The result, naming no seed on the page but those of these links. */
export function withLinkedSeeds(result: BatchResult, links: readonly SeedLink[]): BatchResult {
  const linked = new Set(links.map((link) => JSON.stringify([link.gate, keyOf(link), link.seed])));
  const kept = (seeds: number[], gate: string | undefined, list: string): number[] => {
    const shown = seeds.slice(0, SEEDS_SHOWN);
    const open = shown.filter((seed) => linked.has(JSON.stringify([gate, list, seed])));
    return open.length < shown.length ? open : seeds;
  };
  return {
    ...result,
    gates: result.gates.map((gate) => ({ ...gate, seeds: kept(gate.seeds, gate.name, keyOf(gate)) })),
    findings: result.findings.map((finding) => ({
      ...finding,
      seeds: kept(finding.seeds, undefined, keyOf({ variant: finding.variant ?? '' })),
    })),
  };
}
