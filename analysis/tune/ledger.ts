import type { Gate } from '../../batch/experiment/experiment.ts';
import type { Row, Sample } from '../gates/sample.ts';
import type { JudgedSample } from '../gates/versus.ts';
import { keyOf, type Point } from './space.ts';

export interface GateSamples {
  gate: Gate;
  samples: JudgedSample[];
}

type Rows = Pick<Sample, 'rows' | 'endless'>;

function filtered<Side extends Rows>(side: Side, keeps: (row: Row) => boolean): Side {
  return { ...side, rows: side.rows.filter(keeps), endless: side.endless?.filter(keeps) };
}

function joined<Side extends Rows>(earlier: Rows | undefined, later: Side): Side {
  if (!earlier) return later;
  const endless =
    (earlier.endless || later.endless) && (earlier.endless ?? earlier.rows).concat(later.endless ?? later.rows);
  return { ...later, rows: earlier.rows.concat(later.rows), endless };
}

/** A sample's earlier rows, and its own among the new ones. A baseline's rows are the same for all, and never grow. */
function extended(earlier: JudgedSample | undefined, sample: JudgedSample, isOwn: (row: Row) => boolean): JudgedSample {
  const { versus } = sample;
  const own = joined(earlier, filtered(sample, isOwn));
  if (!versus || versus.seedsLeft !== undefined) return own;
  return { ...own, versus: joined(earlier?.versus, filtered(versus, isOwn)) };
}

/** Every candidate's rows, gate by gate, over all the rounds that it played. */
export class Ledger {
  private readonly byPoint = new Map<string, Map<string, JudgedSample>[]>();

  constructor(private readonly gates: readonly Gate[]) {}

  /** Adds the rows that are this point's own, out of each gate's samples. Returns all that the point now has. */
  add(point: Point, samplesByGate: readonly JudgedSample[][], isOwn: (row: Row) => boolean): GateSamples[] {
    const kept = this.byPoint.get(keyOf(point)) ?? this.gates.map(() => new Map<string, JudgedSample>());
    this.byPoint.set(keyOf(point), kept);
    return this.gates.map((gate, index) => {
      for (const sample of samplesByGate[index]) {
        const key = JSON.stringify([sample.variant, sample.group]);
        const own = extended(kept[index].get(key), sample, isOwn);
        if (own.rows.length > 0) kept[index].set(key, own);
      }
      return { gate, samples: [...kept[index].values()] };
    });
  }
}
