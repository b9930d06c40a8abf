import type { ClassData, TacticData } from '../schema/content.ts';
import type { TacticsData } from '../schema/tactics-data.ts';
import { type Fault, type Faults, outfitFaults, unknownFlags, unknownItems, unknownNames } from './faults.ts';
import { byId, campaignOrder } from './ruleset.ts';
import { battleFaults } from './validate-battle.ts';

function* classFaults(unitClass: ClassData, data: TacticsData): Faults {
  const { id, promotion, min_range, max_range } = unitClass;
  const path = `classes.${id}`;
  yield* unknownNames(`${path}.tactics`, 'tactic', Object.keys(unitClass.tactics), data.tactics);
  if (min_range > max_range) yield [`${path}.min_range`, `it is above max_range, ${max_range}. Lower it.`];
  if (!promotion) return;
  yield* unknownNames(`${path}.promotion.to`, 'class', [promotion.to], data.classes);
  const next = byId(data.classes, promotion.to);
  if (next.moves_by !== unitClass.moves_by || next.weapon !== unitClass.weapon) {
    yield [`${path}.promotion.to`, `${next.id} moves or is armed differently. Give both the same moves_by and weapon.`];
  }
  if (next.promotion && next.promotion.level <= promotion.level) {
    yield [`${path}.promotion.level`, `${next.id} is itself promoted by then. Lower it, or raise that class's.`];
  }
}

function* tacticFaults({ id, aim, damage, healing, status, modifier }: TacticData): Faults {
  const path = `tactics.${id}`;
  if (status && modifier) yield [`${path}.modifier`, 'a tactic has a status or a modifier, not both. Split it in two.'];
  if (aim === 'foes' && healing) yield [`${path}.healing`, 'it is aimed at foes. Aim it at friends, or drop this.'];
  if (aim === 'friends' && (damage || status)) yield [`${path}.aim`, 'it does harm. Aim it at foes.'];
  if ([damage, healing, status, modifier].every((part) => part === undefined)) {
    yield [path, 'it does nothing. Give it damage, healing, a status or a modifier.'];
  }
}

function* contentFaults(data: TacticsData): Faults {
  for (const { id, symbol } of data.terrains) {
    const first = data.terrains.find((other) => other.symbol === symbol)?.id;
    if (first !== id) yield [`terrains.${id}.symbol`, `${first} is drawn as "${symbol}" too. Choose another.`];
  }
  for (const unitClass of data.classes) yield* classFaults(unitClass, data);
  for (const tactic of data.tactics) yield* tacticFaults(tactic);
  for (const { id, slot, weapon } of data.gear) {
    if ((slot === 'weapon') !== (weapon !== undefined)) {
      yield [`gear.${id}.weapon`, 'a weapon names its kind here, and other gear does not. Add or drop it.'];
    }
    if (data.supplies.some((supply) => supply.id === id)) yield [`gear.${id}`, 'a supply has this id too. Rename one.'];
  }
}

function* partyFaults(data: TacticsData): Faults {
  yield* unknownItems('campaign.items', Object.keys(data.campaign.items), data);
  for (const officer of data.officers) yield* outfitFaults(`officers.${officer.id}`, officer.class, officer.gear, data);
  for (const party of data.parties) {
    const path = `parties.${party.id}`;
    yield* unknownItems(`${path}.items`, Object.keys(party.items), data);
    yield* unknownFlags(`${path}.flags`, party.flags, data);
    for (const { id, gear } of party.officers) {
      yield* unknownNames(`${path}.officers.${id}`, 'officer', [id], data.officers);
      yield* outfitFaults(`${path}.officers.${id}`, byId(data.officers, id).class, gear, data);
    }
  }
}

/** Whatever is chosen on the way, each battle's required officers must be with the party. */
function* campaignFaults(data: TacticsData): Faults {
  const order = campaignOrder(data);
  for (const { id, battles } of data.chapters) {
    yield* unknownNames(`chapters.${id}.battles`, 'battle', battles, data.battles);
    const repeated = battles.find((battle) => order.indexOf(battle) !== order.lastIndexOf(battle));
    if (repeated) yield [`chapters.${id}.battles`, `${repeated} is fought twice. Give its second time a new id.`];
  }
  if (order.length === 0) yield ['chapters', 'no chapter has a battle. List at least one.'];
  const certain = new Set<string>();
  for (const { id, joins, required, reward, choices } of order.map((name) => byId(data.battles, name))) {
    for (const officer of joins) certain.add(officer);
    const absent = required.find((officer) => !certain.has(officer));
    if (absent) yield [`battles.${id}.required`, `${absent} may not be with the party by then. Add it to "joins".`];
    if (certain.size === 0) yield [`battles.${id}.joins`, 'the party may be empty by then. Have an officer join.'];
    for (const officer of reward.joins) certain.add(officer);
    for (const officer of [reward, ...choices].flatMap(({ leaves }) => leaves)) certain.delete(officer);
  }
}

function* allFaults(data: TacticsData): Faults {
  yield* contentFaults(data);
  yield* partyFaults(data);
  for (const battle of data.battles) yield* battleFaults(battle, data);
  yield* campaignFaults(data);
}

/** What the schema cannot see. Each check may rely on those before it, as only the first fault is ever asked for. */
export function firstFault(data: TacticsData): Fault | undefined {
  const [first] = allFaults(data);
  return first;
}
