// What a reader must know to trust a metagame's figures.
import { listed, outOf } from '../findings/phrases.ts';
import type { Metagame } from './metagame.ts';

/** A value whose error grows this many times cannot be told from its seat or its player. */
const CONFOUNDED = 3;
const MOST_NAMED = 4;

export function confoundingNote({ names, ratings }: Metagame, label: string): string | undefined {
  const confounded = names.filter((_, at) => ratings.inflation[at] > CONFOUNDED).map((name) => `"${name}"`);
  if (confounded.length === 0) return undefined;
  return `These games cannot tell ${listed(confounded, MOST_NAMED)} from the seat or the player that nearly always goes with ${confounded.length > 1 ? 'each' : 'it'}. Rotate the seats, and vary the ${label} on its own, as matchups does.`;
}

export function metagameNotes(metagame: Metagame, label: string): string[] {
  const { encounters, payoffs } = metagame;
  const pairs = (payoffs.size * (payoffs.size - 1)) / 2;
  const unmet = pairs - payoffs.meetings.length;
  const rare = metagame.rare().map((value) => `"${metagame.names[value]}"`);
  const isAdjusted = encounters.sides.some(({ player }) => player !== undefined);
  return [
    encounters.seats > 2 &&
      `With ${encounters.seats} seats, one ${label} beats another in the games that it wins and the other does not. Ratings, cycles and the equilibrium are of those duels, among the company that these games had. They cannot show that one helps or hurts a third.`,
    isAdjusted &&
      `The rates are as recorded, and the rest allows for ${label === 'player' ? 'seats' : 'seats and players'}. All are associations, unless chance decided where each ${label} played.`,
    confoundingNote(metagame, label),
    rare.length > 0 &&
      `Far fewer games tell of ${listed(rare, MOST_NAMED)}. In an uneven equilibrium, such a value has a share only if it is clearly among the best.`,
    unmet > 0 &&
      `${outOf(unmet, pairs, 'pair')} met on fewer than ${payoffs.leastSeeds} seeds. The equilibrium takes their results from the ratings, so no counter among them can show.`,
  ].filter((note) => typeof note === 'string');
}
