// Restricted play (Jaffe and others, 2012), for all names at once: each seed bans a few random names for each seat.
import { z } from 'zod';
import { suggestName } from '../../../sim/core/input-error.ts';
import { Random } from '../../../sim/core/random.ts';
import { LIMITS } from '../limits.ts';
import { DRAWN_STUDY, defineStudy, mirroredVariants, type StudyContext, type StudyPlan } from './kind.ts';

export interface AblationStudy {
  kind: 'ablate';
  /** The kind of event that the names belong to. */
  content: string;
  names: string[];
  /** Each name's chance of being banned for a seat. */
  rate: number;
  /** Set when all the seats are one side, and share their bans. */
  isShared?: true;
}

declare module '../experiment.ts' {
  interface Studies {
    ablate: AblationStudy;
  }
}

const USUAL_RATE = 0.1;
/** Among few names, the usual rate would leave most seeds with no ban to learn from. */
const MOST_USUAL_RATE = 0.25;

const name = z.union([z.string().min(1), z.number()], { error: 'must be a name' }).transform(String);

const schema = z
  .strictObject({
    kind: name.describe('The kind of content to ban.'),
    names: z.array(name).min(1).max(LIMITS.contentNames).optional().describe('By default, all that the game declares.'),
    rate: z.number().positive().max(0.5).optional().describe("Each name's chance of being banned for a seat."),
  })
  .describe('Ban random content for each seat, to find what each name is worth.');

function plan(
  { kind, names: given, rate }: z.output<typeof schema>,
  { source, players, game }: StudyContext,
): StudyPlan {
  const { bans = [], content = {} } = game;
  if (!bans.includes(kind)) {
    const advice =
      bans.length > 0 ? suggestName(kind, bans) : `List it in the game's "bans", and have the game honour "banned".`;
    throw source.fault(['ablate', 'kind'], `${game.name} cannot ban "${kind}". ${advice}`);
  }
  const declared = Object.hasOwn(content, kind) ? content[kind] : undefined;
  const names = [...new Set(given ?? declared)];
  if (names.length === 0) {
    throw source.fault(
      ['ablate'],
      `${game.name} does not say what "${kind}" has. List them under names, or in the game's "content".`,
    );
  }
  const known = new Set(declared);
  const stray = given?.findIndex((own) => declared && !known.has(own)) ?? -1;
  if (given && declared && stray >= 0) {
    throw source.fault(
      ['ablate', 'names', stray],
      `"${kind}" has no "${given[stray]}". ${suggestName(given[stray], declared)}`,
    );
  }
  const usual = Math.max(USUAL_RATE, Math.min(MOST_USUAL_RATE, 1 / names.length));
  const isShared = game.cooperative || players.length === 1 || undefined;
  return {
    variants: mirroredVariants(players),
    study: { kind: 'ablate', content: kind, names, rate: rate ?? usual, isShared },
  };
}

/**
 * By seat, the positions of the names that a seed bans. In its mirrored match each seat has the next one's, so that the
 * seed's luck cancels. A lone side gets a second draw instead.
 */
export function bansOf(
  { names, rate, isShared }: AblationStudy,
  seed: number,
  isMirrored: boolean,
  seats: number,
): number[][] {
  const random = new Random(seed, 'ablate');
  const lists = Array.from({ length: isShared ? 2 : seats }, () =>
    [...names.keys()].filter(() => random.float() < rate),
  );
  return Array.from({ length: seats }, (_, seat) => lists[((isShared ? 0 : seat) + Number(isMirrored)) % lists.length]);
}

export const ablate = defineStudy({
  schema,
  plan,
  ...DRAWN_STUDY,
  draw: (study: AblationStudy, seed, isMirrored, { players }) => ({
    bannedKind: study.content,
    banned: bansOf(study, seed, isMirrored, players.length).map((list) =>
      list.map((position) => study.names[position]),
    ),
  }),
});
