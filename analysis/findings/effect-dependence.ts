// Whether what `ablate` or `screen` found says more about the players than about the game.
import type { Experiment } from '../../batch/experiment/experiment.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { groupBy } from '../group-by.ts';
import type { StratumResult } from '../results.ts';
import { normalCritical } from '../statistics/distributions.ts';
import { sharedAmong } from '../statistics/effects.ts';
import { type Finding, RISK } from './finding.ts';
import { amount } from './phrases.ts';
import { dependenceFinding, MEASURES_PLAYERS, rivalsIn } from './player-dependence.ts';

interface Effect {
  variant: string;
  subject: string;
  value: number;
  error: number;
}

function effectsIn({ variant, ablation = [], screening = [] }: StratumResult): Effect[] {
  const all = [
    ...ablation.map((own) => ({ ...own, scale: 100, subject: `The worth of "${own.name}", in points,` })),
    ...screening.map((own) => {
      const gate = own.group === undefined ? own.gate : `${own.gate} [${own.group}]`;
      return { ...own, scale: 1, subject: `The effect of ${own.knob} on "${gate}"` };
    }),
  ];
  const width = 2 * normalCritical(SHOWN_CONFIDENCE);
  return all.flatMap(({ subject, scale, value, interval: [low, high] }) =>
    value === null || low === null || high === null
      ? []
      : { variant, subject, value: scale * value, error: (scale * (high - low)) / width },
  );
}

/** Effects are compared as if their errors were independent. Shared seeds mostly make that err on the safe side. */
export function findEffectDependence(experiment: Experiment, studies: readonly StratumResult[] = []): Finding[] {
  const compared = rivalsIn(experiment).flatMap((names) => {
    const effects = studies.filter(({ variant }) => names.includes(variant)).flatMap(effectsIn);
    return [...groupBy(effects, ({ subject }) => subject).values()].map((own) => own.sort((a, b) => a.value - b.value));
  });
  const pairs = compared.reduce((total, { length }) => total + (length * (length - 1)) / 2, 0);
  const critical = normalCritical(sharedAmong(1 - RISK.players, pairs));
  const messages = compared
    .map((own) => ({ low: own[0], high: own[own.length - 1] }))
    .map(({ low, high }) => ({ low, high, score: (high.value - low.value) / Math.hypot(low.error, high.error) }))
    .filter(({ score }) => score > critical)
    .sort((a, b) => b.score - a.score)
    .map(({ low, high }) => {
      const [first, second] = [low, high].map(({ value, variant }) => `${amount(value)} in "${variant}"`);
      return `${low.subject} is ${first} and ${second}. The two differ only in their players. ${MEASURES_PLAYERS}`;
    });
  return dependenceFinding(messages);
}
