import type { Judging } from '../../batch/experiment/experiment.ts';
import { type Batch, countGames, readBatches } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import { differencesBetween } from '../compare/differences.ts';
import { judgeGates } from '../judge-gates.ts';
import type { GateResult } from '../results.ts';
import { Scope } from '../scope/scope.ts';
import type { PastBatch } from './data.ts';
import type { Omissions } from './omissions.ts';
import { ifItFits } from './queries.ts';

const MOST_BATCHES = 11;
/** Each earlier batch is judged again, so large ones must be few. */
const MOST_MATCHES = 100_000;
/** A change in these is what a history follows. One in any other setting makes two batches measure unlike things. */
const GAME_SETTINGS = ['game version', 'game data'];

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
  omissions: Omissions,
): Promise<PastBatch[]> {
  if (gates.length === 0) return [];
  const earlier = (await readBatches(store)).filter(
    ({ id, experiment, game, digest }) =>
      id < batch.id && experiment.name === batch.experiment.name && game.name === batch.game.name && digest !== null,
  );
  if (earlier.length === 0) return [];
  const all = [...earlier, batch];
  const history: PastBatch[] = [];
  let room = MOST_MATCHES;
  for (let at = earlier.length; at >= 0; at--) {
    if (history.length > MOST_BATCHES || room < 0) {
      omissions.note(['history'], `Shows the latest ${history.length - 1} of ${earlier.length} earlier batches.`);
      break;
    }
    const past = all[at];
    const { id, name, createdAt, provenance } = past;
    const games = await countGames(store, past);
    if (past !== batch) room -= past.planned;
    history.unshift({
      ...{ id, name, createdAt, commit: provenance.gitCommit, dirty: provenance.gitDirty, games },
      gates: past === batch ? gates : games.played > 0 ? await judgeEarlier(store, past, judging) : [],
      changes: at > 0 ? differencesBetween(all[at - 1], past) : undefined,
      unlike: [...new Set(differencesBetween(past, batch).settings.map(({ setting }) => setting))].filter(
        (setting) => !GAME_SETTINGS.includes(setting),
      ),
    });
  }
  return history;
}
