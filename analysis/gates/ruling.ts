import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { counted } from '../wording.ts';
import { rowsAgainst } from './explain.ts';
import type { Measurement } from './measurement.ts';
import type { Row } from './sample.ts';
import { type Verdict, verdictOf } from './verdict.ts';
import type { JudgedSample } from './versus.ts';

export interface Ruling {
  verdict: Verdict;
  /** The rows that a reader should look at first. */
  behind: { seed: number }[];
  note?: string;
  /** Set when only more seeds are lacking. */
  wantsSeeds?: boolean;
}

export const undecided = (note: string, behind: Ruling['behind'] = []): Ruling => ({
  verdict: 'inconclusive',
  note,
  behind,
});

function tooFew(gate: Gate, sample: JudgedSample, seeds: number): Ruling {
  const where = sample.versus ? ' on both sides' : '';
  const note =
    seeds === 0
      ? `No game is eligible${where}.`
      : `Only ${counted(seeds, 'seed is', 'seeds are')} eligible${where}, and the gate needs ${gate.minGames}.`;
  const behind = sample.rows.filter(({ exclusion, openEnded }) => exclusion || (openEnded && sample.endless));
  return { ...undecided(note, behind), wantsSeeds: true };
}

function dependsOnCaps(rows: readonly Row[]): Ruling {
  const capped = rows.filter(({ openEnded }) => openEnded);
  const stopped = `${capped.length} of ${counted(rows.length, 'game')} stopped undecided`;
  return undecided(
    `${stopped}, and the verdict depends on how long they would have run. Raise the turn limit.`,
    capped,
  );
}

export function rule(gate: Gate, band: Band, sample: JudgedSample, measurement: Measurement): Ruling {
  const { value, span, interval, seeds, change } = measurement;
  if (band.atLeast === undefined && band.atMost === undefined) return undecided('This group has no band. Give it one.');
  if (seeds < gate.minGames) return tooFew(gate, sample, seeds);
  if (value === null) {
    const isFromZero = change?.from === 0 && change.to !== null;
    const note = isFromZero
      ? 'A change from zero has no relative size. Use change: absolute.'
      : 'The divisor sums to zero.';
    return undecided(note, sample.rows);
  }

  const byValue = verdictOf(span, band);
  if (byValue === 'inconclusive') return dependsOnCaps([...sample.rows, ...(sample.versus?.rows ?? [])]);
  const verdict = gate.confidence === undefined ? byValue : verdictOf(interval, band);
  if (verdict === 'pass') return { verdict, behind: [] };
  const behind = change
    ? rowsAgainst({ statistic: { kind: 'mean' } }, band, { rows: change.bySeed }, value)
    : rowsAgainst(gate, band, sample, value);
  if (verdict === 'fail') return { verdict, behind };
  return { ...undecided('The interval reaches across the threshold.', behind), wantsSeeds: true };
}
