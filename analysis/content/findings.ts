// Strong, weak and dead content.
import { EXAMPLE_SEEDS, type Finding, RISK } from '../findings/finding.ts';
import { listed, percent } from '../findings/phrases.ts';
import { clearSign, sharedAmong } from '../statistics/effects.ts';
import { counted } from '../wording.ts';
import type { Lift } from './lifts.ts';
import type { NameEstimate } from './table.ts';

const MOST_NAMED = 8;
/** In fewer games, much goes unpicked by chance. */
const LEAST_GAMES_FOR_ABSENCE = 30;
/** With enough games nearly every name leans a little. A finding is for those that matter. */
const LEAST_LIFT = 0.03;
const NEARLY_ALWAYS = 0.9;

export type Leaning = NameEstimate & { lift: Lift };

/** The names that lean, the furthest first. `share` is their part of the risk of a false finding. */
export function leaningNames(estimates: readonly NameEstimate[], share: number): Leaning[] {
  const lifted = estimates.filter((own): own is Leaning => own.lift !== undefined);
  const confidence = sharedAmong(1 - RISK.content * share, lifted.length);
  return lifted
    .filter(({ lift }) => Math.abs(lift.shrunk) >= LEAST_LIFT && clearSign(lift, confidence) !== 0)
    .sort((a, b) => Math.abs(b.lift.shrunk) - Math.abs(a.lift.shrunk));
}

function describe({ kind, name, lift, rates }: Leaning): string {
  const points = Math.round(100 * lift.shrunk);
  return `"${kind} ${name}" (${points > 0 ? '+' : ''}${points} points, wins ${percent(rates.points.value)})`;
}

export function findLeaningContent(leaning: readonly Leaning[], variant?: string): Finding[] {
  // With two sides, having it alone is worth one half and its lift.
  const kindOf = ({ lift, rates }: Leaning): Finding['kind'] =>
    lift.shrunk < 0
      ? 'weak_content'
      : Math.max(rates.points.value, 0.5 + lift.shrunk) >= NEARLY_ALWAYS
        ? 'always_wins'
        : 'strong_content';
  const openings = {
    always_wins: 'A side nearly always wins with this, if its rivals lack it',
    strong_content: 'Strong content',
    weak_content: 'Weak content',
  };
  return Object.entries(openings).flatMap(([kind, opening]) => {
    const own = leaning.filter((name) => kindOf(name) === kind);
    if (own.length === 0) return [];
    const isDealt = own.every(
      ({ rates }) => Number(rates.medianTurn) <= 1 || (rates.turns.size === 1 && rates.sides.late === 0),
    );
    const caveat = isDealt ? '' : ' It arrives in play, so this may be only a sign: ablate gives causes.';
    const message = `${opening}: ${listed(own.map(describe), MOST_NAMED)}.${caveat}`;
    const seeds = own[0].rates.examples[kind === 'weak_content' ? 'lost' : 'won'].slice(0, EXAMPLE_SEEDS);
    return [{ kind: kind as Finding['kind'], message, seeds, variant, names: own.map(({ name }) => name) }];
  });
}

/** Content that the game declares, and that no event in the whole batch names. */
export function findDeadContent(
  declared: Readonly<Record<string, readonly string[]>>,
  seen: ReadonlyMap<string, string[]>,
  games: number,
): Finding[] {
  const dead = Object.entries(declared).flatMap(([kind, names]) => {
    const picked = new Set(seen.get(kind));
    const unpicked = names.filter((name) => !picked.has(name));
    return unpicked.length > 0
      ? [{ unpicked, text: `${kind}, ${unpicked.length} of ${names.length} (${listed(unpicked, MOST_NAMED)})` }]
      : [];
  });
  if (dead.length === 0 || games < LEAST_GAMES_FOR_ABSENCE) return [];
  const message = `Some content is never picked in ${counted(games, 'game')}: ${dead.map(({ text }) => text).join('; ')}.`;
  return [{ kind: 'never_picked', message, seeds: [], names: dead.flatMap(({ unpicked }) => unpicked) }];
}
