import type { MatchDetail, SeedLink } from '../../../analysis/dashboard/data.ts';
import { STAGE_EVENT } from '../../../sim/core/game.ts';

/** Where in a campaign a match opens. */
export type Opening = Pick<SeedLink, 'stage' | 'group'>;

export interface Stage {
  name: string;
  first: number;
  last: number;
}

/** In the order of play. Where each seat has its own, they are those of the first seat that has any. */
export function stagesOf({ events }: MatchDetail): Stage[] {
  const all = events.filter(({ kind }) => kind === STAGE_EVENT).sort((a, b) => a.turn - b.turn);
  const owner = all.find(({ seat }) => seat !== undefined)?.seat;
  return all
    .filter(({ seat = owner }) => seat === owner)
    .map(({ name, turn }, at, ends) => ({
      name: name ?? String(at + 1),
      first: at > 0 ? Math.min(turn, ends[at - 1].turn + 1) : 0,
      last: turn,
    }));
}

/** Seats may play the stages in different orders, so a name in the gate's group counts for more than a number. */
export function stageFor(stages: readonly Stage[], { stage, group }: Opening): Stage | undefined {
  if (stage === undefined) return undefined;
  const named = stages.filter(({ name }) => `/${group}/`.includes(`/${name}/`));
  return named.length === 0 || named.includes(stages[stage - 1]) ? stages[stage - 1] : named[0];
}
