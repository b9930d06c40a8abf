// Whether a figure says more about the players than about the game.
import { type Experiment, type Judging, type Measure, rangesOverNames } from '../../batch/experiment/experiment.ts';
import { valueName } from '../../batch/experiment/field.ts';
import { stratumOf, variantsByPool } from '../../batch/experiment/strata.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { estimateSample, measure } from '../gates/measurement.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import { pairing } from '../gates/versus.ts';
import { groupBy } from '../group-by.ts';
import { rungsOf } from '../metagame/ladder.ts';
import { POINTS } from '../metagame/read.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { leavesOutZero } from '../statistics/intervals.ts';
import { counted } from '../wording.ts';
import { type Finding, RISK } from './finding.ts';
import { amount, percent } from './phrases.ts';

/** With the same verdict on both sides, a smaller gap is not worth a designer's time: in a share, or relative to size. */
const LEAST_GAP = { share: 0.02, relative: 0.1 };
const VERDICTS = { pass: 'passes', fail: 'fails', inconclusive: 'is inconclusive' };
export const MEASURES_PLAYERS = 'So it measures the players as well as the game.';

export interface Question {
  measure: Measure;
  /** Such as `"fair seats"`. */
  nameOf(group: string | undefined): string;
  isGate: boolean;
}

/** Sets of variants or pools that have the same knobs and number of seats, and not the same players. */
export function rivalsIn(experiment: Experiment): string[][] {
  const byName = new Map(experiment.variants.map((variant) => [variant.name, variant]));
  const pools = [...variantsByPool(experiment)].flatMap(([name, [first]]) => {
    const { set = {}, players = [] } = byName.get(first) ?? {};
    return { name, setup: JSON.stringify([players.length, Object.entries(set).sort()]), cast: JSON.stringify(players) };
  });
  return [...groupBy(pools, ({ setup }) => setup).values()]
    .map((alike) => [...groupBy(alike, ({ cast }) => cast).values()].map(([{ name }]) => name))
    .filter(({ length }) => length > 1);
}

/** In a skill ladder with mirrors, those of its two highest steps. */
function topMirrorsIn(experiment: Experiment): string[][] {
  const { study, variants } = experiment;
  const rungs = study?.kind === 'matchups' && rungsOf(study.option, study.values);
  if (!rungs) return [];
  const top = rungs.slice(-2).map((rung) => study.values[rung]);
  const mirrors = variants.filter(
    ({ isMirror, players }) => isMirror && top.includes(valueName(players[0], study.option)),
  );
  return [...groupBy(mirrors, ({ name }) => stratumOf(experiment, name)).values()].map((own) =>
    own.map(({ name }) => name),
  );
}

/** The gates, and then what any game has: its first seat's points, and those of a study's values. */
function questionsOf({ batch: { experiment, game }, queries }: Scope, { gates }: Judging): Question[] {
  const { study, variants, rotateSeats } = experiment;
  const points = (by: string, where: string | undefined, nameOf: Question['nameOf']): Question => ({
    measure: { ...POINTS, name: 'points', place: 'findings', by: [by], where },
    nameOf,
    isGate: false,
  });
  const areSeatsAlike =
    rotateSeats || variants.every(({ players }) => new Set(players.map((one) => JSON.stringify(one))).size === 1);
  const isContest = !game.cooperative && queries.shape.seats > 1;
  const option = study?.kind === 'matchups' && queries.seatFields.includes(study.option) ? study.option : undefined;
  return [
    ...gates
      .filter(
        (gate) =>
          !rangesOverNames(gate) && !gate.change && gate.variant === undefined && gate.statistic.kind !== 'distinct',
      )
      .map((gate) => ({
        measure: gate,
        nameOf: (group?: string) => `"${gate.name}${group === undefined ? '' : ` [${group}]`}"`,
        isGate: true,
      })),
    ...(isContest && areSeatsAlike ? [points('seat', 'seat = 0', () => "The first seat's score")] : []),
    ...(option ? [points(`me.${sqlName(option)}`, undefined, (group) => `The score of the ${option} "${group}"`)] : []),
  ];
}

export interface Disagreement {
  message: string;
  changesVerdict: boolean;
  /** The gap, in units of the least that is worth a finding. */
  size: number;
}

/** Compares the lowest and the highest of some samples of one group, on the seeds that they share. */
export function disagreementIn(
  { measure: asked, nameOf }: Question,
  samples: readonly Sample[],
  risk: number,
  verdictOf: (sample: Sample) => GateResult['verdict'] | undefined,
): Disagreement | undefined {
  const ranked = samples
    .map((sample) => ({ sample, ...estimateSample(asked, sample).all[0] }))
    .filter(({ value }) => value !== null)
    .sort((a, b) => Number(a.value) - Number(b.value));
  if (ranked.length < 2) return undefined;
  const [low, high] = [ranked[0], ranked[ranked.length - 1]];
  const [from, to] = [Number(low.value), Number(high.value)];
  const isShare = asked.statistic.kind !== 'count' && low.whole === 1 && high.whole === 1;
  const size = (to - from) / (isShare ? LEAST_GAP.share : LEAST_GAP.relative * Math.max(-from, to));
  const [before, after] = [low, high].map(({ sample }) => verdictOf(sample));
  const changesVerdict = before !== after && [before, after].every((verdict) => verdict !== 'inconclusive');
  if (!(size >= 1 || changesVerdict)) return undefined;

  const versus = {
    ...low.sample,
    ...pairing(low.sample.rows, high.sample.rows),
    name: low.sample.variant,
    sameSetup: false,
  };
  const pairs = (ranked.length * (ranked.length - 1)) / 2;
  if (!leavesOutZero(measure({ statistic: asked.statistic }, { ...high.sample, versus }, 1 - risk / pairs).interval))
    return undefined;
  const [first, second] = [low, high].map(({ sample, value }) => {
    const verdict = changesVerdict ? verdictOf(sample) : undefined;
    return `${(isShare ? percent : amount)(Number(value))} in "${sample.variant}"${verdict ? `, where it ${VERDICTS[verdict]},` : ''}`;
  });
  const lesson = changesVerdict
    ? 'So the verdict depends on the AI. Go by the players that are most like yours, or make it hold for both.'
    : MEASURES_PLAYERS;
  const message = `${nameOf(low.sample.group)} is ${first} and ${second.replace(/,$/, '')}. The two differ only in their players. ${lesson}`;
  return { message, changesVerdict, size };
}

/** One finding, if there are any cases, which gives the first and counts the rest. */
export function dependenceFinding([clearest, ...others]: readonly string[]): Finding[] {
  const more = others.length > 0 ? ` The same goes for ${counted(others.length, 'other case')}.` : '';
  return clearest ? [{ kind: 'depends_on_players', message: clearest + more, seeds: [] }] : [];
}

/** For each gate, its clearest disagreement between variants that differ only in their players. It reads every game. */
export async function findPlayerDependence(
  scope: Scope,
  judging: Judging,
  results: readonly GateResult[],
): Promise<Finding[]> {
  const { experiment } = scope.batch;
  // Telemetry does not say what else its variants differ in.
  const [rivals, mirrors] =
    experiment.game.kind === 'imported' && !experiment.study
      ? [[], []]
      : [rivalsIn(experiment), topMirrorsIn(experiment)];
  const sets = [...rivals, ...mirrors];
  const questions = sets.length > 0 ? questionsOf(scope, judging) : [];
  const findings: Finding[] = [];
  for (const question of questions) {
    // What any game has is news only where no gate has shown it.
    if (!question.isGate && findings.length > 0) break;
    const checked = await scope.check(question.measure);
    const samples: Sample[] = [];
    for (const variant of [...(rivals.length > 0 ? [undefined] : []), ...mirrors.flat()])
      samples.push(...(await readSamples(scope, { ...checked, measure: { ...checked.measure, variant } })));
    const byVariant = groupBy(samples, ({ variant }) => variant);
    const compared = sets
      .flatMap((names) => [
        ...groupBy(
          names.flatMap((name) => byVariant.get(name) ?? []),
          ({ group }) => group,
        ).values(),
      ])
      .filter(({ length }) => length > 1);
    const own = results.filter(({ name }) => question.isGate && name === question.measure.name);
    const verdictOf = ({ variant, group }: Sample): GateResult['verdict'] | undefined =>
      own.find((result) => result.variant === variant && result.group === group)?.verdict;
    const disagreements = compared
      .flatMap(
        (alike) => disagreementIn(question, alike, RISK.players / questions.length / compared.length, verdictOf) ?? [],
      )
      .sort((a, b) => Number(b.changesVerdict) - Number(a.changesVerdict) || b.size - a.size);
    findings.push(...dependenceFinding(disagreements.map(({ message }) => message)));
  }
  return findings;
}
