import { type Fixed, toFixed } from '../../core/fixed.ts';
import { cosine } from '../geometry.ts';
import { ENEMY_KINDS, type SiegeData, STRUCTURE_KINDS } from './schema.ts';

export const TICKS_A_SECOND = 60;

export const [HUSK, CHARGER, SPITTER, SWARMER, ELITE] = ENEMY_KINDS.keys();
export const [TURRET, FABRICATOR, EXTRACTOR] = STRUCTURE_KINDS.keys();

const perTick = (perSecond: number): Fixed => toFixed(perSecond / TICKS_A_SECOND);

/** A copy of `section` with the named numbers in fixed point, and the named rates in fixed point a tick. */
function inFixed<Section extends Record<Key, number>, Key extends keyof Section>(
  section: Section,
  amounts: readonly Key[],
  rates: readonly Key[] = [],
): Section {
  return Object.fromEntries([
    ...Object.entries(section),
    ...amounts.map((key) => [key, toFixed(section[key])]),
    ...rates.map((key) => [key, perTick(section[key])]),
  ]);
}

export interface Ability {
  readonly id: string;
  readonly shape: SiegeData['abilities'][number]['shape'];
  readonly damage: Fixed;
  readonly range: Fixed;
  readonly cooldown: number;
  readonly speed: Fixed;
  /** Of a cone's half-angle. */
  readonly cosine: Fixed;
  readonly knocksBack: boolean;
  readonly marks: boolean;
}

function compileAbility(ability: SiegeData['abilities'][number], baseDamage: number): Ability {
  return {
    id: ability.id,
    shape: ability.shape,
    damage: toFixed(ability.damage * baseDamage),
    range: toFixed(ability.range),
    cooldown: ability.cooldown,
    speed: perTick(ability.speed ?? 0),
    cosine: cosine(ability.half_angle ?? 180),
    knocksBack: ability.knocks_back,
    marks: ability.marks,
  };
}

function compileEnemies({ enemies, new_game_plus: plus }: SiegeData): SiegeData['enemies']['husk'][] {
  const difficulty = 1 + plus.tier * plus.difficulty;
  return ENEMY_KINDS.map((kind) => {
    const { health, damage } = enemies[kind];
    const hardened = { ...enemies[kind], health: health * difficulty, damage: damage * difficulty };
    return inFixed(hardened, ['health', 'radius', 'sight', 'damage', 'range', 'weight', 'cost'], ['speed']);
  });
}

/** The data as the rules use it: lengths, health and factors in fixed point, and speeds by the tick. */
export function compileRuleset(data: SiegeData) {
  const { crafting, new_game_plus: plus } = data;
  return {
    data,
    player: inFixed(data.player, ['health', 'radius', 'reach'], ['speed', 'regeneration']),
    dash: inFixed(data.dash, ['distance']),
    knockback: inFixed(data.knockback, [], ['speed']),
    mark: inFixed(data.mark, ['bonus']),
    downed: inFixed(data.downed, ['revive_range', 'revived_health']),
    abilities: data.abilities.map((ability) => compileAbility(ability, data.player.damage)),
    enemies: compileEnemies(data),
    lunge: inFixed(data.lunge, ['distance', 'punish_bonus'], ['speed']),
    bolt: inFixed(data.bolt, ['radius'], ['speed']),
    puddle: inFixed(data.puddle, ['radius'], ['damage']),
    aura: inFixed(data.aura, ['bonus', 'radius']),
    arenaRadius: toFixed(data.arena.radius),
    core: inFixed(data.core, ['integrity', 'radius', 'drain']),
    sites: data.sites.map(({ kind, x, y }) => ({
      kind: STRUCTURE_KINDS.indexOf(kind),
      name: kind,
      x: toFixed(x),
      y: toFixed(y),
      health: toFixed(data.structures[kind].health),
      radius: toFixed(data.structures[kind].radius),
      cost: data.structures[kind].cost,
    })),
    deposits: data.deposits.map((deposit) => inFixed(deposit, ['x', 'y'])),
    building: inFixed(data.building, ['health_per_ore']),
    turret: inFixed(data.turret, ['damage', 'range']),
    harvest: inFixed(data.harvest, ['ore', 'aether']),
    tiers: {
      tool: crafting.tool.map((tier) => inFixed(tier, ['power'])),
      weapon: crafting.weapon.map((tier) => inFixed(tier, ['power'])),
    },
    /** Sieges to survive before the final one. */
    goal: Math.round(data.goal.sieges * (1 + plus.tier * plus.goal)),
    isSparring: data.drill.lunges + data.drill.bolts + data.drill.swarms > 0,
  };
}

export type Ruleset = Readonly<ReturnType<typeof compileRuleset>>;

/** A loadout's slots, as indexes into the abilities. */
export function slotsOf({ data }: Ruleset, loadout: string): number[] {
  const { slots } = data.loadouts.find(({ id }) => id === loadout) ?? data.loadouts[0];
  return slots.map((slot) => data.abilities.findIndex(({ id }) => id === slot));
}
