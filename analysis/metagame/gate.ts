// The gate `meta_share`, which judges each value's share of the equilibrium.
import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { variantsByPool } from '../../batch/experiment/strata.ts';
import { percent } from '../findings/phrases.ts';
import type { JudgingContext } from '../gates/judge.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { bandOf, slackOf, UNKNOWN_ENDINGS, verdictOf, WORST_FIRST } from '../gates/verdict.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { rounded, roundUp } from '../statistics/effects.ts';
import { counted } from '../wording.ts';
import type { Metagame } from './metagame.ts';
import { confoundingNote } from './notes.ts';
import { readMetagame, type Subject } from './read.ts';

/** An even mix is also what too few games give. So a pass has to show that no value beats it by more than this. */
const MOST_EXPLOITABLE = { usual: 0.2, withConfidence: 0.03 };
/** Unknown endings are tried for this many values: those that they could help most. */
const MOST_TILTED = 5;
const MOST_SHOWN = 20;

export const subjectOfGate = ({ name, place, where, metaShare = '' }: Gate): Subject => ({
  name,
  place,
  where,
  label: metaShare,
});

/** By value, from the least to the most of its share that unknown endings could make it. */
function spansOf(
  metagame: Metagame,
  shares: readonly number[],
  risk: number | undefined,
  signs: number[],
): [number, number][] {
  const spans = shares.map((share): [number, number] => [share, share]);
  const open = [...shares.keys()].filter((value) => metagame.ratings.records[value].unknown > 0);
  if (open.length === 0) return spans;
  const standings = metagame.payoffs.against(shares, SHOWN_CONFIDENCE);
  for (const sign of signs) {
    const reach = (value: number): number => sign * standings[value].edge + standings[value].unknown;
    for (const value of open.toSorted((a, b) => reach(b) - reach(a)).slice(0, MOST_TILTED)) {
      for (const [at, share] of metagame.mix(risk, { value, sign }).shares.entries())
        spans[at] = [Math.min(spans[at][0], share), Math.max(spans[at][1], share)];
    }
  }
  return spans;
}

/** Why no share can pass yet, if that is so, and how many seeds would change that. */
function doubtOf(
  gate: Gate,
  metagame: Metagame,
  shares: readonly number[],
  partial: boolean,
): Partial<GateResult> & { notes: string[] } {
  const { seeds } = metagame.encounters;
  const confidence = metagame.confidenceAmong(1, 1 - (gate.confidence ?? SHOWN_CONFIDENCE));
  const { edge, value, margin, unknown } = metagame.exploitability(shares, confidence);
  const most = MOST_EXPLOITABLE[gate.confidence === undefined ? 'usual' : 'withConfidence'];
  const verdict = 'inconclusive';
  if (partial) return { verdict, notes: ['The batch is partial, so this gate cannot pass.'] };
  if (edge <= most)
    return {
      notes: [
        `No ${gate.metaShare} scores over ${percent(0.5 + edge)} against the equilibrium. A smaller edge could go unseen.`,
      ],
    };

  const could = `"${metagame.names[value]}" could still score ${percent(0.5 + edge)} against the equilibrium, and a pass needs at most ${percent(0.5 + most)}.`;
  const confounding = confoundingNote(metagame, gate.metaShare as string);
  if (confounding) return { verdict, undecidable: true, notes: [could, confounding] };
  if (unknown >= most) return { verdict, undecidable: true, notes: [could, UNKNOWN_ENDINGS] };
  // What luck has added to an edge shrinks with its margin.
  const needed = roundUp(seeds * (Math.max(margin, edge - unknown) / (most - unknown)) ** 2);
  return { verdict, seeds_needed: needed, notes: [could, `About ${counted(needed, 'seed')} would decide it.`] };
}

/** A result for each value that offends, or else for the one nearest to that. */
export function judgeShares(
  gate: Gate,
  variant: string,
  metagame: Metagame,
  { partial }: Pick<JudgingContext, 'partial'>,
): GateResult[] {
  const { names, encounters } = metagame;
  const resultOf = ({ atLeast, atMost }: Band, own: Partial<GateResult>): GateResult => ({
    ...{ name: gate.name, variant, statistic: 'meta_share', expression: gate.metaShare as string, where: gate.where },
    ...{ value: null, interval: [null, null], games: encounters.games, excluded: 0, samples: encounters.seeds },
    ...{ verdict: 'inconclusive', at_least: atLeast, at_most: atMost, confidence: gate.confidence },
    ...{ blocking: gate.blocking, flip_risk: null, seeds: [], notes: [] },
    ...own,
  });
  if (encounters.seeds < gate.minGames) {
    const note =
      encounters.seeds === 0
        ? `No game sets one ${gate.metaShare} against another.`
        : `Only ${counted(encounters.seeds, 'seed is', 'seeds are')} eligible, and the gate needs ${gate.minGames}.`;
    return [resultOf(gate, { notes: [note] })];
  }

  const risk = gate.confidence === undefined ? undefined : 1 - gate.confidence;
  const { shares } = metagame.mix(risk);
  const hasFloor = [gate, ...gate.bands].some(({ atLeast }) => atLeast !== undefined);
  const spans = spansOf(metagame, shares, risk, hasFloor ? [1, -1] : [1]);
  const judged = names
    .map((group, at) => {
      const [band, value] = [bandOf(gate, group), rounded(shares[at])];
      const slack = slackOf(value, band);
      return {
        group,
        band,
        value,
        slack,
        strength: metagame.ratings.strengths[at],
        verdict: verdictOf([rounded(spans[at][0]), rounded(spans[at][1])], band),
      };
    })
    .sort(
      (a, b) =>
        WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) || a.slack - b.slack || b.strength - a.strength,
    );
  const offenders = judged.filter(({ verdict }) => verdict !== 'pass').map(({ group }) => group);
  const shown = judged.slice(0, Math.max(1, Math.min(MOST_SHOWN, offenders.length)));
  const results = shown.map(({ band, group, value, verdict }, at) => {
    if (verdict === 'pass')
      return resultOf(band, { group, value, verdict, ...doubtOf(gate, metagame, shares, partial) });
    const more =
      at === 0 && offenders.length > shown.length
        ? [`These are the worst ${shown.length} of ${offenders.length}.`]
        : [];
    const own =
      verdict === 'fail' ? { notes: more } : { notes: [UNKNOWN_ENDINGS, ...more], undecidable: true as const };
    return resultOf(band, { group, value, verdict, offenders: at === 0 ? offenders : undefined, ...own });
  });
  const strays = gate.bands.filter(({ group }) => !names.includes(group));
  return [
    ...results,
    ...strays.map((band) => resultOf(band, { group: band.group, notes: [`No seat has this ${gate.metaShare}.`] })),
  ];
}

export async function judgeMetaShare(scope: Scope, gate: Gate, context: JudgingContext): Promise<GateResult[][]> {
  const results: GateResult[][] = [];
  for (const [pool, variants] of variantsByPool(scope.batch.experiment, gate.variant))
    results.push(judgeShares(gate, pool, await readMetagame(scope, subjectOfGate(gate), variants), context));
  return results;
}
