import { z } from 'zod';
import { id, keyed, real, share, whole } from '../../core/data-fields.ts';

export const ENEMY_KINDS = ['husk', 'charger', 'spitter', 'swarmer', 'elite'] as const;
export const STRUCTURE_KINDS = ['turret', 'fabricator', 'extractor', 'wall'] as const;
export const STYLES = ['generalist', 'timed', 'spam', 'builder', 'fighter', 'support'] as const;
export const PACES = ['steady', 'spike', 'lull'] as const;
export const CROWDS = ['one', 'two', 'three', 'four'] as const;
export const SLOTS = 4;

const ticks = (meaning: string, least = 0): z.ZodInt => whole(least, 36_000).describe(`Ticks ${meaning}.`);
const units = (meaning: string, least = 0): z.ZodNumber => real(least, 100).describe(`Units: ${meaning}.`);
const amount = (meaning: string, least = 0): z.ZodNumber => real(least, 10_000).describe(`${meaning}.`);
const count = (meaning: string, least = 0): z.ZodInt => whole(least, 10_000).describe(`${meaning}.`);
const factor = (meaning: string): z.ZodNumber => real(0, 10).describe(`${meaning}.`);
const flag = (meaning: string): z.ZodBoolean => z.boolean().describe(`${meaning}.`);
const speed = real(0.5, 600).describe('Units a second.');
const radius = real(0.1, 5).describe('The radius of its body.');
const health = amount('Hit points', 1);
const offset = real(-100, 100).describe('Units from the core.');

const ability = z.strictObject({
  id,
  shape: z.enum(['projectile', 'hitscan', 'cone', 'area']),
  damage: factor("Times the player's damage"),
  range: units('how far it reaches', 0.1),
  cooldown: ticks('between uses'),
  speed: speed.optional(),
  half_angle: real(0, 180).optional().describe('Degrees to each side of the aim.'),
  knocks_back: flag('Whether it knocks enemies back').default(false),
  marks: flag('Whether it marks enemies').default(false),
});

const players = {
  player: z.strictObject({
    health,
    regeneration: amount('Hit points regained a second'),
    radius,
    speed,
    damage: real(0, 1000).describe('The damage that abilities multiply.'),
    attack_gap: ticks('between any two abilities', 1),
    reach: units('how near a player works', 0.5),
  }),
  dash: z.strictObject({
    distance: units('how far a dash goes'),
    ticks: ticks('that a dash lasts', 1),
    invulnerable: ticks('without harm, from its start'),
    recovery: ticks('unable to act, after it'),
    cooldown: ticks('from its start to the next'),
  }),
  knockback: z.strictObject({ speed, ticks: ticks('that a knockback lasts') }),
  mark: z.strictObject({ bonus: factor('Extra damage to a marked enemy'), ticks: ticks('that a mark lasts') }),
  downed: z.strictObject({
    bleed_out: ticks('until a downed player is out', 1),
    revive_ticks: ticks('that a revival takes', 1),
    revive_range: units('how near the ally must stay'),
    revived_health: real(0.01, 1).describe('The share of health after a revival.'),
    respawn: ticks('until a player who bled out returns', 1),
  }),
  abilities: z.array(ability).min(1).max(100),
  loadouts: z.array(z.strictObject({ id, slots: z.array(id).length(SLOTS) })).min(1),
};

const enemies = {
  enemies: keyed(
    ENEMY_KINDS,
    z.strictObject({
      health,
      radius,
      speed,
      sight: units('how far it notices structures and players'),
      damage: real(0, 1000).describe('Damage of one attack.'),
      range: units('the gap at which it attacks', 0.1),
      wind_up: ticks('of warning before an attack', 1),
      rest: ticks('after an attack', 1),
      weight: real(0, 100).describe('Its weight in the mix.'),
      cost: real(0.1, 100).describe("What a pack takes from a siege's size."),
      pack: whole(1, 32).describe('How many arrive together.'),
    }),
  ),
  lunge: z.strictObject({
    speed,
    distance: units('how far a lunge goes', 0.1),
    stagger: ticks('that a miss staggers for', 1),
    punish_bonus: factor('Extra damage to a staggered charger'),
  }),
  bolt: z.strictObject({ speed, radius }),
  puddle: z.strictObject({
    radius: units('its radius'),
    ticks: ticks('that it lasts'),
    damage: amount('Damage a second to a player in it'),
  }),
  aura: z.strictObject({
    bonus: factor("Extra speed and damage for an elite's pack"),
    radius: units('how far it reaches'),
    escorts: whole(0, 16).describe('Husks that come with each elite.'),
  }),
};

const waves = {
  waves: z.strictObject({
    calm: ticks('between sieges', 1),
    first_size: real(1, 2000).describe("The first siege's size, in enemies' costs."),
    growth: real(0, 200).describe('The size that each later siege adds.'),
    fronts: whole(1, 16).describe('The directions that a siege comes from.'),
    crowd: keyed(CROWDS, real(0.1, 4).describe('Times the size, for this many players.')),
    rates: keyed(PACES, real(0.01, 10).describe('How fast enemies arrive at this pace.')),
    beats: z
      .array(z.strictObject({ id, pace: z.enum(PACES), ticks: ticks('that it lasts', 1) }))
      .min(1)
      .max(32),
  }),
  goal: z.strictObject({
    sieges: whole(0, 100).describe('Sieges to survive before the final one.'),
    final_size: real(0.1, 10).describe('The final siege, in times the size of the one before.'),
  }),
  new_game_plus: z.strictObject({
    tier: whole(0, 10).describe('0 is the first game.'),
    goal: share.describe('The share that each tier adds to the goal.'),
    difficulty: share.describe("The share that each tier adds to enemies' health and damage."),
  }),
  drill: z.strictObject({
    lunges: count('Above 0, the match is a drill of this many lunges'),
    bolts: count('Above 0, the match is a drill of this many bolts'),
    swarms: count('Above 0, the match is a drill of this many packs of swarmers'),
    sieges: count('Above 0, the match ends after this many sieges'),
    distance: units("how far off a drill's enemies appear", 1),
    pause: ticks("between a drill's rounds", 1),
  }),
};

const tiers = z
  .array(z.strictObject({ id, power: factor('Times the harvest or the damage'), cost: count('Ore to craft it') }))
  .min(1);

const base = {
  arena: z.strictObject({ radius: units('from the core to where enemies appear', 5) }),
  core: z.strictObject({
    integrity: amount('Integrity when whole', 1),
    radius,
    drain: factor("Integrity lost for each point of an enemy's damage"),
    hard_breach: flag('Whether any breach ends the run, rather than emptying the ledger'),
  }),
  structures: keyed(
    STRUCTURE_KINDS,
    z.strictObject({ health, radius, cost: count('Ore to build it'), at_start: count('How many stand at the start') }),
  ),
  building: z.strictObject({
    ticks: ticks('to build a structure', 1),
    repair_ticks: ticks('to spend one ore on repair', 1),
    health_per_ore: amount('Hit points that one ore repairs', 0.1),
  }),
  turret: z.strictObject({
    magazine: count('Charges that it holds', 1),
    reload: count('Charges that it takes from the ledger at once', 1),
    reload_ticks: ticks('between reloads', 1),
    shot_cost: count('Charges a shot'),
    damage: real(0, 1000).describe('Damage a shot.'),
    range: units('how far it shoots'),
    cooldown: ticks('between shots', 1),
  }),
  fabricator: z.strictObject({
    aether: count('Aether used a cycle'),
    charges: count('Charges made a cycle'),
    ticks: ticks('a cycle', 1),
  }),
  extractor: z.strictObject({ aether: count('Aether made a cycle'), ticks: ticks('a cycle', 1) }),
  ledger: keyed(['ore', 'aether', 'charges'], count('In the ledger at the start')),
  harvest: keyed(['ore', 'aether'], real(0, 100).describe('Harvested a second with a plain tool.')),
  crafting: z.strictObject({ ticks: ticks('to craft', 1), tool: tiers, weapon: tiers }),
  deposits: z.array(z.strictObject({ id, resource: z.enum(['ore', 'aether']), x: offset, y: offset })).max(64),
  sites: z.array(z.strictObject({ id, kind: z.enum(STRUCTURE_KINDS), x: offset, y: offset })).max(128),
};

const bots = {
  bots: z.strictObject({
    latency_ms: whole(0, 2000).describe('Milliseconds that an input takes to reach the game.'),
    reaction_ms: whole(0, 2000).describe('Milliseconds from seeing to acting.'),
    glance: whole(1, 60).describe('Ticks between looks at the world.'),
    aim_error: share.describe('The most that an aim is off, as a share of the distance.'),
    timing_error: whole(0, 60).describe('The most ticks that a dash is early or late.'),
    dash_lead: whole(0, 60).describe('Ticks before a blow at which a bot means to dash.'),
    lapse: share.describe('The chance of overlooking an attack.'),
    mash: whole(1, 60).describe('The mean ticks between presses of a mashed dash.'),
    leash: units('how far from the core a bot seeks a fight'),
    repair_below: share.describe('The share of health at which a repair starts.'),
    shift: ticks('that a bot keeps to one deposit'),
    charge_reserve: count('Charges that bots want in hand before they mine ore'),
  }),
  styles: keyed(
    STYLES,
    z.strictObject({
      loadout: id,
      mashes: flag('Whether it mashes the dash, rather than timing it'),
      engage: units('how near it walks to its target'),
      alarm: units('it fights an enemy this near the core'),
      guard: units('it fights an enemy this near itself'),
      rescue: units('it goes to a downed ally this near'),
      builds: flag('Whether it builds and repairs'),
      upkeep: share.describe('Under siege, it leaves a deposit for a structure below this share of its health.'),
      tools: flag('Whether it crafts tools'),
      weapons: flag('Whether it crafts weapons'),
    }),
  ),
};

export const siegeSchema = z.strictObject({ ...players, ...enemies, ...waves, ...base, ...bots });

export type SiegeData = z.output<typeof siegeSchema>;
export type StyleName = (typeof STYLES)[number];
