import { groupBy } from '../../analysis/findings/evidence.ts';
import type { BatchResult, GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import { formatEffects } from './effects.ts';
import { gateTable } from './gates.ts';
import { formatMatrix } from './matrix.ts';
import { plain, type Style } from './style.ts';
import { formatSweep } from './sweep.ts';
import { variantGrid } from './variant-grid.ts';

/** A matchups gate with more groups than this lists only those that do not pass. */
const MOST_GROUPS_LISTED = 12;

function pooledGates(results: readonly GateResult[], style: Style): string[] {
  const crowded = [...groupBy(results, ({ name }) => name).values()].filter(
    ({ length }) => length > MOST_GROUPS_LISTED,
  );
  const unlisted = crowded
    .map((groups) => groups.filter(({ verdict }) => verdict === 'pass'))
    .filter(({ length }) => length > 0);
  const hidden = new Set(unlisted.flat());
  return [
    ...gateTable(
      results.filter((result) => !hidden.has(result)),
      style,
    ),
    ...unlisted.map((groups) =>
      style.colors.green(`✓ ${plain(groups[0].name)} passes in ${counted(groups.length, 'group')}, not listed.`),
    ),
  ];
}

/** A batch's gates, as sections, laid out to suit its study. */
export function gateSections({ gates, effects, sweep, matrix }: BatchResult, style: Style): string[][] {
  if (matrix) return [formatMatrix(matrix, style), pooledGates(gates, style)];
  if (!effects && !sweep) return [gateTable(gates, style)];
  const exploring = gates.filter(({ blocking }) => !blocking);
  const blocking = gateTable(
    gates.filter((gate) => gate.blocking),
    style,
  );
  if (sweep) return [...formatSweep(sweep, exploring, style), blocking];
  return [variantGrid(exploring, 'levers on', style), formatEffects(effects ?? [], style), blocking];
}
