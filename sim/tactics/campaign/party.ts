import { levelsGained } from '../battle/stats.ts';
import { byId, type Ruleset, type UnitClass } from '../ruleset/ruleset.ts';
import type { Choice, Grant } from '../schema/battle.ts';
import type { Gear } from '../schema/content.ts';
import type { PartyData, Posting } from '../schema/tactics-data.ts';

export interface Officer {
  readonly id: string;
  /** Its class before any promotion. */
  readonly origin: UnitClass;
  level: number;
  experience: number;
  /** At most one piece for each slot. */
  gear: Gear[];
}

export function canWear(officer: Officer, gear: Gear): boolean {
  return gear.weapon === undefined || gear.weapon === officer.origin.weapon;
}

/** All that carries over from one battle to the next. */
export class Party {
  officers: Officer[] = [];
  gold = 0;
  readonly flags = new Set<string>();
  /** Supplies, and gear that nobody wears. */
  private readonly stores = new Map<string, number>();

  constructor(
    readonly rules: Ruleset,
    /** The items that it never holds, and the tactics that its side never uses. */
    readonly banned: readonly string[] = [],
  ) {}

  /** As the campaign begins, before its first officers join. */
  static atOutset(rules: Ruleset, banned?: readonly string[]): Party {
    const party = new Party(rules, banned);
    party.receive(rules.data.campaign);
    return party;
  }

  /** For a battle that is played alone. A `level` goes for every officer. */
  static stated(
    rules: Ruleset,
    { officers, items, flags }: PartyData,
    level?: number,
    banned?: readonly string[],
  ): Party {
    const party = new Party(rules, banned);
    for (const officer of officers) party.enlist({ ...officer, level: level ?? officer.level });
    party.receive({ gold: 0, items });
    for (const flag of flags) party.flags.add(flag);
    return party;
  }

  countOf(item: string): number {
    return this.stores.get(item) ?? 0;
  }

  store(item: string, count: number): void {
    if (!this.banned.includes(item)) this.stores.set(item, this.countOf(item) + count);
  }

  receive({ gold, items }: Pick<Grant, 'gold' | 'items'>): void {
    this.gold += gold;
    for (const [item, count] of Object.entries(items)) this.store(item, count);
  }

  join(ids: readonly string[]): void {
    for (const id of ids) {
      if (!this.officers.some((officer) => officer.id === id)) this.enlist(byId(this.rules.data.officers, id));
    }
  }

  /** An officer who leaves hands in its gear. */
  accept(grant: Grant): void {
    this.receive(grant);
    this.join(grant.joins);
    const leavers = this.officers.filter(({ id }) => grant.leaves.includes(id));
    for (const { id } of leavers.flatMap(({ gear }) => gear)) this.store(id, 1);
    this.officers = this.officers.filter((officer) => !leavers.includes(officer));
  }

  choose(choice: Choice): void {
    this.flags.add(choice.id);
    this.accept(choice);
  }

  /** Takes a piece from the stores, and puts back whatever it replaces. */
  equip(officer: Officer, gear: Gear): void {
    const replaced = officer.gear.find(({ slot }) => slot === gear.slot);
    if (replaced) this.store(replaced.id, 1);
    this.store(gear.id, -1);
    officer.gear = [...officer.gear.filter((worn) => worn !== replaced), gear];
  }

  train(officer: Officer, amount: number): void {
    const rule = this.rules.data.experience;
    officer.level += levelsGained(rule, officer.level, officer.experience + amount);
    officer.experience = (officer.experience + amount) % rule.per_level;
  }

  private enlist({ id, level, gear }: Posting): void {
    const { rules } = this;
    const origin = byId(rules.classes, byId(rules.data.officers, id).class);
    const worn = gear.filter((name) => !this.banned.includes(name)).map((name) => rules.gear(name));
    this.officers.push({ id, origin, level, experience: 0, gear: worn });
  }
}
