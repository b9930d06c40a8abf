import type { Judging } from '../../batch/experiment/experiment.ts';
import { type Batch, readBatches } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import { judgeGates } from '../judge-gates.ts';
import type { GateResult } from '../results.ts';
import { Scope } from '../scope/scope.ts';
import type { PastBatch } from './data.ts';
import { ifItFits } from './measures.ts';
import type { Sampling } from './sampling.ts';

const MOST_BATCHES = 11;
/** Each earlier batch is judged again, so large ones must be few. */
const MOST_MATCHES = 100_000;

function pastBatch({ id, name, createdAt, provenance }: Batch, gates: GateResult[]): PastBatch {
  return { id, name, createdAt, commit: provenance.gitCommit, dirty: provenance.gitDirty, gates };
}

/** Today's gates, so that the points of a history mean the same. One that an older batch cannot answer is left out. */
function judgeEarlier(store: Store, batch: Batch, judging: Judging): Promise<GateResult[]> {
  return ifItFits(async () => {
    const scope = await Scope.open(store, batch, judging);
    const results: GateResult[] = [];
    for (const gate of judging.gates) results.push(...(await ifItFits(() => judgeGates(scope, { gates: [gate] }))));
    return results;
  });
}

/** The gates over the earlier, complete batches of the same experiment and game, and then this one. */
export async function readHistory(
  { store, batch }: Scope,
  judging: Judging,
  gates: GateResult[],
  sampling: Sampling,
): Promise<PastBatch[]> {
  if (gates.length === 0) return [];
  const earlier = (await readBatches(store)).filter(
    ({ id, experiment, game, digest }) =>
      id < batch.id && experiment.name === batch.experiment.name && game.name === batch.game.name && digest !== null,
  );
  const history: PastBatch[] = [];
  let room = MOST_MATCHES;
  for (const [count, past] of earlier.toReversed().entries()) {
    if (count === MOST_BATCHES || room < 0) {
      sampling.note(`The history shows the latest ${count} of ${earlier.length} earlier batches.`);
      break;
    }
    room -= past.planned;
    const results = await judgeEarlier(store, past, judging);
    if (results.length > 0) history.unshift(pastBatch(past, results));
  }
  return history.length > 0 ? [...history, pastBatch(batch, gates)] : [];
}
