// Reads who met whom: by the plan of a `matchups` study, or by any label.
import type { Measure } from '../../batch/experiment/experiment.ts';
import { valueName } from '../../batch/experiment/field.ts';
import { LIMITS } from '../../batch/experiment/limits.ts';
import { analysesOf } from '../../batch/experiment/until-decided.ts';
import { seating } from '../../batch/run/plan.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { SEARCH_OPTIONS } from '../findings/contests.ts';
import { GROUP_SEPARATOR, type MatchRows, readMatchRows } from '../gates/read-rows.ts';
import { compareGroups } from '../gates/sample.ts';
import type { CheckedMeasure, Scope } from '../scope/scope.ts';
import { Encounters, type Side } from './encounters.ts';
import { Metagame } from './metagame.ts';

/** What to tell seats apart by, and where the file asks for that. */
export interface Subject extends Pick<Measure, 'name' | 'place' | 'where'> {
  label: string;
}

export const POINTS = { statistic: { kind: 'mean' }, expression: 'points' } as const;

/** Ends the player's part of a group's name. */
const END_OF_PLAYER = `\x1e${GROUP_SEPARATOR}`;

/** Whether the values of this label are the ones that a `matchups` study sets against one another. */
export function isPlanned({ batch: { experiment } }: Scope, label: string): boolean {
  return experiment.study?.kind === 'matchups' && experiment.study.option === label;
}

/** A seat's points, grouped by who played it and then by its label. */
export function checkSubject(scope: Scope, { label, ...subject }: Subject, kind?: string): Promise<CheckedMeasure> {
  const { labels } = scope.queries.shape.perSeat;
  const isSkill = (name: string): boolean => SEARCH_OPTIONS.includes(name) && name !== label;
  const parts = [
    label === 'player' ? "''" : 'player',
    ...labels.filter(({ name }) => isSkill(name)).map(({ name }) => `me.${sqlName(name)}`),
  ];
  const own = labels.some(({ name }) => name === label) ? `me.${sqlName(label)}` : label;
  const by = isPlanned(scope, label) ? ['seat'] : [`concat_ws(' ', ${parts.join(', ')}) || chr(30)`, own];
  return scope.check({ ...subject, ...POINTS, by }, kind);
}

/** @param visit Sees each match, with its values by seat. */
export async function readMetagame(
  scope: Scope,
  subject: Subject,
  variants: readonly string[],
  visit?: (match: MatchRows, names: readonly (string | undefined)[]) => void,
): Promise<Metagame> {
  const { experiment, game } = scope.batch;
  const planned =
    experiment.study?.kind === 'matchups' && isPlanned(scope, subject.label) ? experiment.study : undefined;
  const byName = new Map(experiment.variants.map((variant) => [variant.name, variant]));
  const [encounters, seen] = [new Encounters(), new Set<string>()];
  const checked = await checkSubject(scope, subject);
  const sideOf = (group: string | null, seat: number): Side | undefined => {
    if (group === null) return undefined;
    const end = group.indexOf(END_OF_PLAYER);
    const name = group.slice(end + END_OF_PLAYER.length);
    return { name, player: group.slice(0, end), seat: game.unorderedSeats ? undefined : seat };
  };

  await readMatchRows(scope, checked, variants, (match) => {
    const recorded = match.rows.filter(({ ending }) => !ending);
    const [{ seed }] = recorded;
    const variant = byName.get(variants[match.variant]);
    const players = planned && variant && seating(experiment, variant, { seed, rotation: match.rotation });
    const sides = recorded.map(({ group, exclusion }, seat): Side | undefined => {
      if (exclusion) return undefined;
      return players ? { name: valueName(players[seat], planned.option) } : sideOf(group, seat);
    });
    for (const side of sides) if (side) seen.add(side.name);
    if (seen.size > LIMITS.matchupValues) {
      throw new InputError(
        `${subject.place}: ${subject.label} has over ${LIMITS.matchupValues} values, which is the limit. Use a coarser label.`,
      );
    }
    const points = recorded.map(({ value }) => value);
    const isUnknown = match.rows.some(({ value }, at) => value !== points[at % points.length]);
    encounters.addGame(seed, sides, points, isUnknown);
    visit?.(
      match,
      sides.map((side) => side?.name),
    );
  });
  const names = planned?.values.filter((name) => !subject.where || seen.has(name)) ?? [...seen].sort(compareGroups);
  return new Metagame(encounters, names, experiment.untilDecided && analysesOf(experiment));
}
