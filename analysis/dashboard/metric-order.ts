import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { standingOf } from '../findings/snowballing.ts';
import { parseExpression } from '../scope/expression.ts';
import { expressionsOf, type Scope } from '../scope/scope.ts';

/** The metrics that each seat records: first those that gates use, directly or through the file's metrics. */
export async function metricsByInterest(scope: Scope, judging: Judging): Promise<string[]> {
  const definitions = [...judging.metrics, ...judging.seatMetrics];
  const mentioned = new Set<string>();
  const follow = async (text: string): Promise<void> => {
    for (const reference of (await parseExpression(scope.store, text, 'an expression')).references) {
      const name = foldCase(reference.field ?? reference.name);
      if (mentioned.has(name)) continue;
      mentioned.add(name);
      const definition = definitions.find((metric) => foldCase(metric.name) === name);
      if (definition) await follow(definition.expression);
    }
  };
  for (const gate of judging.gates) for (const [text] of expressionsOf(gate)) await follow(text);
  mentioned.add(foldCase(standingOf(scope, judging) ?? ''));
  for (const { expression } of [...definitions, ...judging.summary]) await follow(expression);

  const order = [...mentioned];
  const rank = (name: string): number => (mentioned.has(foldCase(name)) ? order.indexOf(foldCase(name)) : order.length);
  return scope.queries.shape.perSeat.metrics.map(({ name }) => name).sort((a, b) => rank(a) - rank(b));
}
