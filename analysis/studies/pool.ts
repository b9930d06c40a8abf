import type { Row } from '../gates/sample.ts';

type RowsByGroup = Map<string | null, Row[]>;

/** Takes the variants of `matchups` together. */
export function poolRows(byVariant: readonly RowsByGroup[]): RowsByGroup {
  const groups = new Set(byVariant.flatMap((rows) => [...rows.keys()]));
  return new Map(
    [...groups].map((group) => [
      group,
      byVariant.flatMap((own) => own.get(group) ?? []).sort((a, b) => a.match - b.match),
    ]),
  );
}
