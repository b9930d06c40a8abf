import type { Experiment, Gate } from '../batch/experiment/experiment.ts';
import type { Results } from '../batch/match/results.ts';
import { appendResults } from '../batch/store/append.ts';
import { createBatch, type NewBatch } from '../batch/store/batches.ts';
import { withScratchStore } from '../batch/store/store-file.ts';
import type { PlayerOptions } from '../sim/core/game.ts';
import { InputError, suggestName } from '../sim/core/input-error.ts';
import { standingOf } from './findings/snowballing.ts';
import { BASELINE, versusVariant } from './gates/versus.ts';
import { subjectOfGate } from './metagame/gate.ts';
import { checkSubject } from './metagame/read.ts';
import { parseExpression } from './scope/expression.ts';
import { expressionsOf, Scope, subjectOf } from './scope/scope.ts';

/** A gate's groups, where the experiment alone fixes them. */
function plannedGroups({ by }: Gate, { variants }: Experiment): string[] | undefined {
  const seats = variants.flatMap(({ players }) =>
    players.map(({ ai, options }, seat): PlayerOptions => ({ seat, player: ai, ...options })),
  );
  const isPlanned = by.length === 1 && seats.every((seat) => Object.hasOwn(seat, by[0]));
  return isPlanned ? [...new Set(seats.map((seat) => String(seat[by[0]])))] : undefined;
}

function checkBands(gate: Gate, experiment: Experiment): void {
  const groups = plannedGroups(gate, experiment);
  const stray = groups && gate.bands.find(({ group }) => !groups.includes(group));
  if (stray) {
    const hint = suggestName(stray.group, groups);
    throw new InputError(
      `${subjectOf('gate', gate)} has a band for "${stray.group}", which is no ${gate.by[0]}. ${hint}`,
    );
  }
}

/**
 * Refuses metrics and gates that could not be judged, on an empty copy of the batch. Names are checked against what
 * the game declares, or else against `firstResults`. With neither, only the syntax can be checked.
 */
export async function checkJudging(batch: NewBatch, firstResults?: Results): Promise<void> {
  const { metrics, seatMetrics, gates, summary, standing, matrix } = batch.experiment;
  if (metrics.length + seatMetrics.length + gates.length + summary.length === 0 && !standing && !matrix) return;
  for (const gate of gates) {
    checkBands(gate, batch.experiment);
    if (gate.change && gate.versus !== BASELINE) versusVariant(gate, batch.experiment);
  }

  await withScratchStore(async (store) => {
    if (!batch.game.records && !firstResults) {
      for (const metric of [...metrics, ...seatMetrics])
        await parseExpression(store, metric.expression, subjectOf('metric', metric));
      for (const gate of gates) {
        for (const [text] of expressionsOf(gate)) await parseExpression(store, text, subjectOf('gate', gate));
      }
      return;
    }
    const scratch = await createBatch(store, batch);
    if (firstResults) await appendResults(store, scratch.id, [firstResults]);
    const scope = await Scope.open(store, scratch, batch.experiment);
    standingOf(scope, batch.experiment);
    for (const gate of gates) await (gate.metaShare ? checkSubject(scope, subjectOfGate(gate)) : scope.check(gate));
    if (matrix) await checkSubject(scope, { ...matrix, label: matrix.name }, 'matrix');
    for (const measure of summary) await scope.check(measure, 'figure');
  });
}
