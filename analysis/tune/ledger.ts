import type { Gate } from '../../batch/experiment/experiment.ts';
import type { NameEstimate } from '../content/table.ts';
import type { Games, JudgedSample } from '../gates/measurement.ts';
import type { Row, Rows } from '../statistics/rows.ts';
import { type Noisy, withNames } from './names.ts';
import { keyOf, type Point } from './space.ts';

export interface TunedSample extends JudgedSample {
  /** For a gate on content: the names' estimates in some of a round's games, and their figures over the rounds so far. */
  namesIn?(rows: Rows): NameEstimate[];
  names?: Map<string, Noisy>;
}

export interface GateSamples {
  gate: Gate;
  samples: TunedSample[];
}

type IsOwn = (row: Row) => boolean;

/** Each round's seeds follow on from the last one's, so new rows go after the earlier ones. */
function joined<Side extends Games>(earlier: Games | undefined, later: Side, isOwn: IsOwn): Side {
  return {
    ...later,
    rows: later.rows.filter(isOwn, earlier?.rows),
    matches: later.matches.filter(isOwn, earlier?.matches),
  };
}

/** A sample's earlier rows, and its own among the new ones. A baseline's rows are the same for all, and never grow. */
function extended(earlier: JudgedSample | undefined, sample: JudgedSample, isOwn: IsOwn): JudgedSample {
  const { versus } = sample;
  // A round's seats without a label are not one candidate's.
  const own = { ...joined(earlier, sample, isOwn), ungrouped: undefined };
  if (!versus || versus.seedsLeft !== undefined) return own;
  return { ...own, versus: joined(earlier?.versus, versus, isOwn) };
}

/** Every setting's rows, gate by gate, over all the rounds that it played. */
export class Ledger {
  private readonly byPoint = new Map<string, Map<string, TunedSample>[]>();

  constructor(private readonly gates: readonly Gate[]) {}

  /** Adds the rows that are this point's own, out of each gate's samples. */
  add(point: Point, samplesByGate: readonly TunedSample[][], isOwn: IsOwn = () => true): void {
    const kept = this.byPoint.get(keyOf(point)) ?? this.gates.map(() => new Map<string, TunedSample>());
    this.byPoint.set(keyOf(point), kept);
    for (const [index, samples] of samplesByGate.entries()) {
      for (const sample of samples) {
        const key = JSON.stringify([sample.variant, sample.group]);
        const [earlier, { content }] = [kept[index].get(key), this.gates[index]];
        const names =
          content && withNames(content.statistic, sample.namesIn?.(sample.rows.filter(isOwn)) ?? [], earlier?.names);
        kept[index].set(key, { ...extended(earlier, sample, isOwn), namesIn: undefined, names });
      }
    }
  }

  samplesOf(point: Point): GateSamples[] {
    const kept = this.byPoint.get(keyOf(point));
    return this.gates.map((gate, index) => ({
      gate,
      samples: [...(kept?.[index].values() ?? [])].filter(({ rows, vanishedFrom }) => rows.size > 0 || vanishedFrom),
    }));
  }
}
