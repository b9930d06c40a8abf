import { scale, toFixed } from '../../core/fixed.ts';
import type { BattleData } from '../schema/battle.ts';
import { isOpen } from '../schema/fields.ts';
import type { Party } from './party.ts';

/** The shop before one battle. What it sells depends on the party's flags. */
export class Shop {
  private readonly stock: Map<string, number>;
  readonly purchases: string[] = [];

  constructor(
    wares: BattleData['shop'],
    readonly party: Party,
  ) {
    const onSale = wares.filter((ware) => isOpen(ware, party.flags) && !party.banned.includes(ware.id));
    this.stock = new Map(onSale.map(({ id, stock }) => [id, stock]));
  }

  /** What is in stock and within the party's means. */
  offers(): string[] {
    return [...this.stock.keys()].filter((item) => this.canBuy(item));
  }

  /** Returns whether the sale was made. */
  buy(item: string): boolean {
    if (!this.canBuy(item)) return false;
    this.stock.set(item, (this.stock.get(item) ?? 0) - 1);
    this.party.gold -= this.party.rules.priceOf(item);
    this.party.store(item, 1);
    this.purchases.push(item);
    return true;
  }

  /** Sells an item from the party's stores. Returns whether there was one. */
  sell(item: string): boolean {
    const { party } = this;
    if (party.countOf(item) === 0) return false;
    party.store(item, -1);
    party.gold += scale(party.rules.priceOf(item), toFixed(party.rules.data.campaign.buy_back));
    return true;
  }

  private canBuy(item: string): boolean {
    return (this.stock.get(item) ?? 0) > 0 && this.party.rules.priceOf(item) <= this.party.gold;
  }
}
