import { isDeepStrictEqual } from 'node:util';
import type { Game } from '../../sim/core/game.ts';
import type { Experiment, Player, Variant } from './experiment.ts';
import { resolveKnobSettings } from './knob-settings.ts';
import { LIMITS } from './limits.ts';
import { defaultPlayers, resolvePlayers } from './players.ts';
import type { ParsedExperiment } from './schema.ts';
import type { Source } from './source.ts';
import { STRATUM_SEPARATOR } from './strata.ts';
import type { StudyContext, StudyKind, StudyPlan } from './studies/kind.ts';
import { STUDIES } from './study.ts';

export const BASE_VARIANT = 'base';

const STUDY_KEYS = Object.keys(STUDIES) as (keyof typeof STUDIES)[];

function listedVariants(source: Source, file: ParsedExperiment, players: Player[], game: Game): Variant[] {
  const entries = source.entries(['variants'], file.variants);
  if (entries.length === 0 || entries.length > LIMITS.variants) {
    throw source.fault(['variants'], `there must be 1 to ${LIMITS.variants} variants, not ${entries.length}.`);
  }
  return entries.map(([name, variant]) => ({
    name,
    players: variant?.players ? resolvePlayers(source, ['variants', name, 'players'], variant.players, game) : players,
    set: resolveKnobSettings(source, ['variants', name, 'set'], variant?.set, game),
  }));
}

type Plan = Pick<Experiment, 'variants' | 'study' | 'strata' | 'shuffledField'>;

/** Plans a study in each of the file's variants. */
function inEachStratum(
  source: Source,
  key: string,
  kind: StudyKind,
  strata: readonly Variant[],
  planIn: (stratum: Variant) => StudyPlan,
): Plan {
  const plans = strata.map(planIn);
  for (const [at, { name }] of strata.entries()) {
    const refuse = (problem: string): never => {
      throw source.fault(['variants', name], `variant "${name}" ${problem}`);
    };
    if (name.includes(STRATUM_SEPARATOR))
      refuse(`needs a name without "${STRATUM_SEPARATOR}", which joins it to those that ${key} makes.`);
    if (!isDeepStrictEqual({ ...plans[at], variants: [] }, { ...plans[0], variants: [] }))
      refuse(`would need another ${key} than "${strata[0].name}", for its seats or its knobs. Run the two apart.`);
  }
  const crossed = plans.map(({ variants }, at) =>
    variants.map((variant) => ({
      ...variant,
      name: strata[at].name + STRATUM_SEPARATOR + variant.name,
      set: { ...strata[at].set, ...variant.set },
    })),
  );
  // The second half of a drawn study's variants mirrors the first.
  const variants = kind.draw ? [0, 1].flatMap((half) => crossed.map((own) => own[half])) : crossed.flat();
  if (variants.length > LIMITS.variants) {
    const problem = `${key} in each of these makes ${variants.length} variants, and the limit is ${LIMITS.variants}. List fewer.`;
    throw source.fault(['variants'], problem);
  }
  return { ...plans[0], variants, strata: strata.map(({ name, set }) => ({ name, set })) };
}

export function resolveVariants(
  source: Source,
  file: ParsedExperiment,
  context: Pick<StudyContext, 'game' | 'set' | 'gates'>,
): Plan & Pick<Experiment, 'rotateSeats'> {
  const { game } = context;
  const [key, second] = STUDY_KEYS.filter((name) => file[name] !== undefined);
  if (second) {
    throw source.fault([second], `an experiment takes one study, and this has both ${key} and ${second}. Keep one.`);
  }
  const kind: StudyKind | undefined = STUDIES[key];
  if (kind?.rotatesSeats && file.rotate_seats === false) {
    throw source.fault(['rotate_seats'], `${key} always rotates seats. Remove rotate_seats.`);
  }
  const rotateSeats = file.rotate_seats ?? kind?.rotatesSeats ?? false;
  const players = resolvePlayers(source, ['players'], file.players ?? defaultPlayers(game), game);
  const listed = file.variants
    ? listedVariants(source, file, players, game)
    : [{ name: BASE_VARIANT, players, set: {} }];
  if (!kind) return { rotateSeats, variants: listed };
  const room = Math.floor(LIMITS.variants / listed.length);
  const planIn = ({ players, set }: Variant): StudyPlan =>
    kind.plan(file[key], { ...context, source, players, room, set: { ...context.set, ...set } });
  return { rotateSeats, ...(file.variants ? inEachStratum(source, key, kind, listed, planIn) : planIn(listed[0])) };
}
