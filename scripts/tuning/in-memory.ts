// Runs tune's search and ruling on made-up games, without the pool and the store, which change no result.
import type { JudgedSample } from '../../analysis/gates/measurement.ts';
import { worstVerdict } from '../../analysis/gates/verdict.ts';
import type { BatchVerdict } from '../../analysis/results.ts';
import type { Row } from '../../analysis/statistics/rows.ts';
import { Tuner } from '../../analysis/tune/tuner.ts';
import { ruleOnTuning } from '../../analysis/tune/verdict.ts';
import type { Problem } from '../../app/tune/problem.ts';
import type { SeedRange } from '../../batch/experiment/experiment.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { judge, sampleOf } from '../calibration/made-up.ts';

/** Plays a setting on a seed, and gives the game's row for each gate. */
export type MadeUpGame = (set: KnobValues, seed: number) => Pick<Row, 'value' | 'exclusion' | 'capped'>[];

export function tuneInMemory(
  { gates, space, allowance }: Pick<Problem, 'gates' | 'space' | 'allowance'>,
  play: MadeUpGame,
): { verdict: BatchVerdict; set: KnobValues; games: number } {
  const samplesOf = (sets: readonly KnobValues[], [first, last]: SeedRange): JudgedSample[][] => {
    const rows = gates.map((): Row[] => []);
    for (let [seed, match] = [first, 0]; seed <= last; seed++) {
      for (const set of sets) {
        for (const [gate, own] of play(set, seed).entries()) rows[gate].push({ seed, match, denominator: 1, ...own });
        match++;
      }
    }
    return rows.map((own) => [sampleOf(own)]);
  };
  const tuner = new Tuner(gates, space, allowance);
  for (let round = tuner.nextRound(); round; round = tuner.nextRound()) {
    const sets = round.points.map((point) => space.setOf(point));
    const samples = samplesOf(sets, tuner.unusedSeeds(round.seeds));
    tuner.record(round, { samples, ownerOf: ({ match }) => match % sets.length });
  }
  const [set, seeds] = [space.setOf(tuner.search.best.leader.point), tuner.confirmationSeeds()];
  const fresh = samplesOf([set], tuner.unusedSeeds(seeds));
  const confirmed = worstVerdict(gates.map((gate, index) => judge(gate, fresh[index])[0].verdict));
  const { verdict } = ruleOnTuning(tuner.search, confirmed, tuner.recordConfirmation(fresh));
  return { verdict, set, games: tuner.gamesPlayed + seeds };
}
