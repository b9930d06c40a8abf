import type { Variant } from '../../batch/experiment/experiment.ts';
import type { Batch } from '../../batch/store/batches.ts';
import { counted } from '../wording.ts';
import { groupBy } from './evidence.ts';
import { exampleSeeds, type Finding } from './finding.ts';
import { listed } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const MOST_NAMED = 4;

const keyOf = ({ seed, rotation }: PlayedGame): string => `${seed} ${rotation}`;

/** Variants whose knobs differ from the reference's, and whose games do not. */
export function findInertKnobs(
  { experiment, knobs }: Pick<Batch, 'experiment' | 'knobs'>,
  games: readonly PlayedGame[],
): Finding[] {
  const [reference, ...others] = experiment.variants;
  const byVariant = groupBy(games, ({ variant }) => variant);
  const referenceDigests = new Map(byVariant.get(reference.name)?.map((game) => [keyOf(game), game.digest]));
  const valueIn = (variant: Variant, knob: string): unknown => variant.set[knob] ?? knobs[knob];

  const inert = others.flatMap((variant) => {
    const shared = (byVariant.get(variant.name) ?? []).filter((game) => referenceDigests.has(keyOf(game)));
    const changed = Object.keys({ ...reference.set, ...variant.set }).filter(
      (knob) => valueIn(variant, knob) !== valueIn(reference, knob),
    );
    const playsAlike = shared.length > 0 && shared.every((game) => referenceDigests.get(keyOf(game)) === game.digest);
    return playsAlike && changed.length > 0 ? [{ variant, shared, changed }] : [];
  });

  // A mix of knobs that are each inert on their own is no news.
  const named = new Set<string>();
  const fewestFirst = inert.toSorted((a, b) => a.changed.length - b.changed.length);
  return [...groupBy(fewestFirst, ({ changed }) => changed.toSorted().join()).values()].flatMap((alike): Finding[] => {
    const [{ changed, shared, variant }] = alike;
    if (changed.every((knob) => named.has(knob))) return [];
    for (const knob of changed) named.add(knob);
    const moves = changed.map((knob) => {
      const values = [...new Set(alike.map((other) => valueIn(other.variant, knob)))].join(' or ');
      return `${knob} from ${valueIn(reference, knob)} to ${values}`;
    });
    const message = `Moving ${listed(moves, MOST_NAMED)} changed nothing: the games of "${variant.name}" and "${reference.name}" are identical, over ${counted(shared.length, 'game')}.`;
    return [{ kind: 'inert_knob', message, seeds: exampleSeeds(shared) }];
  });
}
