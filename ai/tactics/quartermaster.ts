import type { Random } from '../../sim/core/random.ts';
import { canWear, type Officer, type Party } from '../../sim/tactics/campaign/party.ts';
import type { Shop } from '../../sim/tactics/campaign/shop.ts';
import type { Gear } from '../../sim/tactics/schema/content.ts';
import { STATS, type StatName } from '../../sim/tactics/schema/fields.ts';

/** What a point of each stat is worth to one who fights with weapons. A caster swaps attack and mind, and wants MP. */
const FIGHTER: Readonly<Record<StatName, number>> = {
  attack: 1,
  mind: 0.2,
  defence: 0.6,
  hp: 0.3,
  mp: 0,
  agility: 0.5,
  movement: 3,
  accuracy: 0.2,
  evasion: 0.2,
};
const CASTER = { ...FIGHTER, attack: FIGHTER.mind, mind: FIGHTER.attack, mp: 0.3 };
/** In points of attack, for doing twice the damage to one movement type. */
const EDGE_WORTH = 4;
/** The veteran tops up to this many of a supply that heals, and to one of any other, before it looks at gear. */
const HEALING_KEPT = 3;

interface Upgrade {
  readonly officer: Officer;
  readonly gear: Gear;
  readonly gain: number;
}

function worthTo({ origin }: Officer, gear?: Gear): number {
  if (!gear) return 0;
  const weights = origin.base[STATS.indexOf('mind')] > origin.base[STATS.indexOf('attack')] ? CASTER : FIGHTER;
  const edge = Object.values(gear.strong_against).reduce((sum, factor) => sum + factor - 1, 0);
  return STATS.reduce((sum, stat) => sum + weights[stat] * (gear.stats[stat] ?? 0), EDGE_WORTH * edge);
}

/** Of some pieces, the one that gains somebody the most for its cost. */
function bestUpgrade(party: Party, pieces: readonly Gear[], costOf: (gear: Gear) => number): Upgrade | undefined {
  let best: Upgrade | undefined;
  for (const gear of pieces) {
    for (const officer of party.officers) {
      const worn = officer.gear.find(({ slot }) => slot === gear.slot);
      const gain = (worthTo(officer, gear) - worthTo(officer, worn)) / costOf(gear);
      if (canWear(officer, gear) && gain > (best?.gain ?? 0)) best = { officer, gear, gain };
    }
  }
  return best;
}

const spareGear = (party: Party): Gear[] => party.rules.data.gear.filter(({ id }) => party.countOf(id) > 0);

function handOutGear(party: Party): void {
  for (;;) {
    const upgrade = bestUpgrade(party, spareGear(party), () => 1);
    if (!upgrade) return;
    party.equip(upgrade.officer, upgrade.gear);
  }
}

function sellSpareGear(shop: Shop): void {
  handOutGear(shop.party);
  for (const { id } of spareGear(shop.party)) while (shop.sell(id));
}

/** Stocks up on supplies, then buys the best upgrade for the money until none is left, selling what that frees. */
export function shopWisely(shop: Shop): void {
  const { party } = shop;
  sellSpareGear(shop);
  for (const { id, hp } of party.rules.supplies)
    while (party.countOf(id) < (hp > 0 ? HEALING_KEPT : 1) && shop.buy(id));
  for (;;) {
    const offers = shop.offers();
    const pieces = party.rules.data.gear.filter(({ id }) => offers.includes(id));
    const upgrade = bestUpgrade(party, pieces, ({ price }) => 1 + price);
    if (!upgrade) return;
    shop.buy(upgrade.gear.id);
    sellSpareGear(shop);
  }
}

/** Buys at random while the gold lasts, and sells nothing. */
export function shopOnImpulse(shop: Shop, stream: Random): void {
  for (let offers = shop.offers(); offers.length > 0; offers = shop.offers())
    shop.buy(offers[stream.int(offers.length)]);
  handOutGear(shop.party);
}
