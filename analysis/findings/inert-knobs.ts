import type { Variant } from '../../batch/experiment/experiment.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { groupBy } from '../group-by.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import { EXAMPLE_SEEDS, type Finding } from './finding.ts';
import { amount, listed } from './phrases.ts';

const MOST_NAMED = 4;

/** The games that a variant shares with the reference. */
interface Shared {
  games: number;
  capped: number;
  seeds: number[];
}

/** Those of some variants that play exactly the reference's games. It reads them all, since a knob may act rarely. */
async function readIdentical(scope: Scope, variants: readonly string[]): Promise<Map<string, Shared>> {
  const { store, batch } = scope;
  const { isLengthUnknown } = await scope.unknowns();
  const alike = new Map(variants.map((name): [string, Shared] => [name, { games: 0, capped: 0, seeds: [] }]));
  if (alike.size === 0) return alike;
  await scope.forEachWindow(1, async (window) => {
    if (alike.size === 0) return;
    const found = await store.all<Shared & { variant: string; isSame: boolean }>(`
      WITH played AS (
        SELECT variant, seed, rotation, digest, ${isLengthUnknown} AS capped FROM ${tableOf(batch.id, 'matches')}
        WHERE ${window.seeds} UNION ALL
        SELECT variant, seed, rotation, NULL, false FROM ${tableOf(batch.id, 'errors')} WHERE ${window.seeds}
      )
      SELECT b.variant, count(b.digest) AS games, count(*) FILTER (b.capped) AS capped,
        bool_and(a.digest IS NOT DISTINCT FROM b.digest) AS "isSame",
        min(seed, ${EXAMPLE_SEEDS}) FILTER (rotation = 0) AS seeds
      FROM played a JOIN played b USING (seed, rotation)
      WHERE a.variant = ${sqlText(batch.experiment.variants[0].name)} GROUP BY b.variant`);
    for (const { variant, games, capped, isSame, seeds } of found) {
      const shared = alike.get(variant);
      if (!shared || !isSame) alike.delete(variant);
      else {
        alike.set(variant, {
          games: shared.games + games,
          capped: shared.capped + capped,
          seeds: shared.seeds.length > 0 ? shared.seeds : (seeds ?? []),
        });
      }
    }
  });
  return new Map([...alike].filter(([, { games }]) => games > 0));
}

/** Variants whose knobs differ from the reference's, and whose games do not. */
export async function findInertKnobs(scope: Scope): Promise<Finding[]> {
  const { experiment, knobs } = scope.batch;
  const [reference, ...others] = experiment.variants;
  const valueIn = (variant: Variant, knob: string): unknown => variant.set[knob] ?? knobs[knob];
  const moved = others.flatMap((variant) => {
    const changed = Object.keys({ ...reference.set, ...variant.set }).filter(
      (knob) => valueIn(variant, knob) !== valueIn(reference, knob),
    );
    return changed.length > 0 ? [{ variant, changed }] : [];
  });
  const identical = await readIdentical(
    scope,
    moved.map(({ variant }) => variant.name),
  );

  // A mix of knobs that are each inert on their own is no news.
  const named = new Set<string>();
  const fewestFirst = moved
    .filter(({ variant }) => identical.has(variant.name))
    .sort((a, b) => a.changed.length - b.changed.length);
  return [...groupBy(fewestFirst, ({ changed }) => changed.toSorted().join()).values()].flatMap((alike): Finding[] => {
    const [{ changed, variant }] = alike;
    if (changed.every((knob) => named.has(knob))) return [];
    for (const knob of changed) named.add(knob);
    const moves = changed.map((knob) => {
      const values = [...new Set(alike.map((other) => String(valueIn(other.variant, knob))))];
      const to = values.length > MOST_NAMED ? `any of ${listed(values, MOST_NAMED)}` : values.join(' or ');
      return `${knob} from ${valueIn(reference, knob)} to ${to}`;
    });
    const { games, capped, seeds } = identical.get(variant.name) as Shared;
    const message = `Moving ${listed(moves, MOST_NAMED)} changed nothing: the games of "${variant.name}" and "${reference.name}" are identical in all that they record, over ${counted(games, 'game')}.`;
    if (capped === 0) return [{ kind: 'inert_knob', message, seeds }];
    const doubt = ` The limit cut off ${amount(capped)} of them, which might have differed later.`;
    return [{ kind: 'inert_knob', message: message + doubt, seeds, unknown_games: capped }];
  });
}
