import type { Judging } from '../../batch/experiment/experiment.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { type Verdict, worstVerdict } from '../gates/verdict.ts';
import { groupBy } from '../group-by.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    /** In a study that explores, the gates that a variant must pass: all but those with a `variant` or `blocking: false`. */
    required_gates?: string[];
  }
}

/** One variant of a study that explores. */
export interface StudyPoint {
  variant: string;
  set: KnobValues;
  /** Never `pass` where a match crashed or hung. */
  verdict: Verdict;
  /** How many did, if any. */
  errored?: number;
}

/** The matches that finished cannot vouch for a setting at which others crash. */
export function verdictAt(verdicts: readonly Verdict[], errored = 0): Verdict {
  return worstVerdict(errored > 0 ? [...verdicts, 'inconclusive'] : verdicts);
}

/** Gives each variant the worst verdict of the gates that would block if it were played alone. */
export async function judgePoints(
  { store, batch }: Scope,
  { gates }: Judging,
  results: readonly GateResult[],
): Promise<{ points: StudyPoint[]; required: string[] }> {
  const errors = await store.all<{ variant: string; count: number }>(
    `SELECT variant, count(*) AS count FROM ${tableOf(batch.id, 'errors')} GROUP BY variant`,
  );
  const required = gates.filter(({ variant, blocking }) => blocking && variant === undefined).map(({ name }) => name);
  const byVariant = groupBy(
    results.filter(({ name }) => required.includes(name)),
    ({ variant }) => variant,
  );
  const points = batch.experiment.variants.map(({ name, set }): StudyPoint => {
    const errored = errors.find(({ variant }) => variant === name)?.count;
    const verdicts = (byVariant.get(name) ?? []).map(({ verdict }) => verdict);
    return { variant: name, set, verdict: verdictAt(verdicts, errored), errored };
  });
  return { points, required };
}
