import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import {
  clearAmong,
  clearSign,
  intervalAt,
  marginAt,
  rounded,
  roundedInterval,
  roundUp,
} from '../statistics/effects.ts';
import { counted } from '../wording.ts';
import type { Content, Holdings } from './holdings.ts';
import { fitLifts, type Lift, type Selection } from './lifts.ts';
import { type Rates, ratesOf } from './rates.ts';
import type { ContentRow, Lean } from './results.ts';

/** The least lift that is worth deciding. */
const SMALL_LIFT = 0.05;
const NEARLY_ALL = 0.97;

export const NO_LIFT = {
  unseen: 'No seat had it.',
  shared: 'No seat had it without its rivals.',
  common: 'Few seats that last go without it, or without what it leads to. Use ablate.',
  unstored: 'It arrives in play, and too few turns are stored to tell how seats stood. Lower record_every.',
  atTheEnd: 'It comes only as a game ends, too late to tell cause from effect.',
  winners: 'Only winners get it, and late, so it may be the fruit of winning. Judge the event that offers it.',
  inseparable: 'It always goes with the same player, seat or other names.',
} as const;

/** All that is known of one name, in some games. */
export interface NameEstimate extends Content {
  rates: Rates;
  lift?: Lift;
  /** Why it has no lift. */
  lack?: keyof typeof NO_LIFT;
}

export const leanOf = (sign: number): Lean => (sign > 0 ? 'strong' : sign < 0 ? 'weak' : null);

/** The kinds that were asked for, with their names. */
export function chooseKinds(
  all: ReadonlyMap<string, string[]>,
  kinds: readonly string[],
  subject: string,
): Map<string, string[]> {
  const unknown = kinds.find((kind) => !all.has(kind));
  if (unknown === undefined) return new Map(kinds.map((kind) => [kind, all.get(kind) as string[]]));
  const advice =
    all.size > 0
      ? suggestName(unknown, [...all.keys()])
      : "Have the game report its content, as in event({ seat, kind: 'drawn', name }).";
  throw new InputError(`${subject}: no event of kind "${unknown}" has a name. ${advice}`);
}

/** A kind's names, and then those of the kinds that it is adjusted for. */
export function selectionOf(
  { names }: Holdings,
  games: readonly number[],
  kind: string,
  adjust: readonly string[] = [],
): Selection {
  const positionsOf = (own: string): number[] => [...names.keys()].filter((at) => names[at].kind === own);
  return { games, names: [...new Set([kind, ...adjust])].flatMap(positionsOf) };
}

function lackOf({ sides }: Rates, isWeak: boolean, lift?: Lift): NameEstimate['lack'] {
  if (sides.all === 0) return 'unseen';
  if (isWeak) return 'common';
  if (!lift) return sides.atTheEnd > sides.all / 2 ? 'atTheEnd' : 'shared';
  if (lift.isInseparable) return 'inseparable';
  const isOfWinners = sides.won >= NEARLY_ALL * sides.all && sides.late > sides.all / 2;
  return isOfWinners && lift.shrunk > 0 ? 'winners' : undefined;
}

/** @param withLifts Without them, the rates alone are worked out. */
export function estimateKind(holdings: Holdings, selection: Selection, kind: string, withLifts = true): NameEstimate[] {
  const names = selection.names.filter((name) => holdings.names[name].kind === kind);
  const { lifts = [], weak } = withLifts ? fitLifts(holdings, selection) : {};
  return ratesOf(holdings, { ...selection, names }).map((rates, at) => {
    const isUnstored = holdings.lacksTurns && rates.sides.atTheEnd > rates.sides.all / 2;
    const lack = isUnstored ? 'unstored' : lackOf(rates, weak?.has(at) === true, lifts[at]);
    return { ...holdings.names[names[at]], rates, lack, lift: lack ? undefined : lifts[at] };
  });
}

export function liftInterval(lift: Lift, confidence: number): [number, number] {
  const [low, high] = intervalAt(lift, confidence);
  return [Math.max(-1, Math.min(low, lift.shrunk)), Math.min(1, Math.max(high, lift.shrunk))];
}

export function rowsOf(estimates: readonly NameEstimate[], games: number): ContentRow[] {
  const confidence = clearAmong(estimates.filter(({ lift }) => lift).length);
  const kinds = [...new Set(estimates.map(({ kind }) => kind))];
  const rows = estimates.map(({ kind, name, rates, lift, lack }): ContentRow => {
    const lean = lift ? leanOf(clearSign(lift, confidence)) : null;
    const growth = lift && !lean ? (marginAt(lift, confidence) / Math.max(SMALL_LIFT, Math.abs(lift.value))) ** 2 : 0;
    return {
      ...{ kind, name, seats: rates.picks.hits, pick_rate: rounded(rates.picks.value || 0) },
      win_rate: rates.picks.hits > 0 ? rounded(rates.points.value) : null,
      lift: lift ? rounded(lift.shrunk) : null,
      unshrunk_lift: lift ? rounded(Math.max(-1, Math.min(1, lift.value))) : null,
      interval: lift ? roundedInterval(liftInterval(lift, SHOWN_CONFIDENCE)) : [null, null],
      lean,
      games_needed: growth > 1 ? roundUp(games * growth) : undefined,
      first_turn: rates.medianTurn,
      note: lack && NO_LIFT[lack],
    };
  });
  const middle = ({ interval: [low, high] }: ContentRow): number => (low === null ? -9 : low + Number(high));
  return rows.sort(
    (a, b) =>
      kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
      (b.lift ?? -9) - (a.lift ?? -9) ||
      middle(b) - middle(a) ||
      b.seats - a.seats,
  );
}

/** What limits a table of these games. */
export function notesOn(
  { games, held, standing, lacksTurns }: Holdings,
  chosen: readonly number[],
  recordEvery?: number,
): string[] {
  const unknown = chosen.filter((game) => games.isUnknown.values[game]).length;
  const arrives = !lacksTurns && held.arrival.values.some((arrival) => arrival > 0);
  const alike =
    standing === undefined
      ? ''
      : `, and stood alike in ${standing}${recordEvery ? ` (stored every ${recordEvery} turns)` : ''}`;
  return [
    ...(arrives
      ? [
          `Content that arrives in play is compared among seats that were still playing${alike}. What comes on a game's last turn has no part in a lift. These lifts are associations: ablate gives causes.`,
        ]
      : []),
    ...(unknown > 0
      ? [`The winner of ${counted(unknown, 'game is', 'games is')} unknown. Intervals and leans allow for any.`]
      : []),
  ];
}
