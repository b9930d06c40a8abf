import { type Fixed, fromFixed } from '../../core/fixed.ts';
import type { Frame, Mark, Piece } from '../../core/frame.ts';
import { towardX, towardY } from '../enemies/targeting.ts';
import { DOWNED, GONE, OUT, type ShotColumns, STAGGERED, WINDING_UP } from '../layout.ts';
import { CHARGER, ELITE } from '../ruleset/ruleset.ts';
import { ENEMY_KINDS } from '../ruleset/schema.ts';
import { beatAt } from '../waves.ts';
import type { World } from '../world.ts';

const ENEMY_SHAPES = ['circle', 'triangle', 'diamond', 'square', 'star'] as const;
/** Bodies are drawn wider than they are, so that they can be told apart. */
const DRAWN_WIDTH = 2.8;
const TRAIL_TICKS = 3;

const rows = (count: number): number[] => [...Array(count).keys()];
const sizeOf = (radius: Fixed): number => fromFixed(Math.round(radius * DRAWN_WIDTH));
const shareOf = (part: Fixed, whole: Fixed): number => Math.ceil((100 * part) / whole) / 100;

function basePieces({ rules, sites, integrity }: World): Piece[] {
  if (rules.isSparring) return [];
  const { core } = rules;
  const deposits = rules.deposits.map(
    ({ x, y, resource }): Piece => ({
      x,
      y,
      name: `${resource} deposit`,
      shape: 'diamond',
      glyph: resource[0],
      size: 1.6,
    }),
  );
  const structures = rules.sites.flatMap(({ x, y, name, radius, health }, site): Piece[] => {
    if (sites.health[site] === 0) return [];
    const looks = sites.dry[site] === 1 ? { name: 'dry turret', glyph: '0' } : { name, glyph: name[0].toUpperCase() };
    return [
      {
        x,
        y,
        ...looks,
        side: 'ally',
        shape: 'square',
        size: sizeOf(radius),
        health: shareOf(sites.health[site], health),
      },
    ];
  });
  const health = shareOf(integrity, core.integrity);
  return [
    { x: 0, y: 0, name: 'core', side: 'ally', shape: 'star', size: sizeOf(core.radius), health },
    ...deposits,
    ...structures,
  ];
}

function enemyPieces({ enemies, rules }: World, live: readonly number[]): Piece[] {
  return live.map((enemy) => ({
    x: enemies.x[enemy],
    y: enemies.y[enemy],
    name: ENEMY_KINDS[enemies.kind[enemy]],
    side: 'enemy',
    shape: ENEMY_SHAPES[enemies.kind[enemy]],
    size: sizeOf(enemies.radius[enemy]),
    health: shareOf(enemies.health[enemy], rules.enemies[enemies.kind[enemy]].health),
  }));
}

function playerPieces({ players, rules, seats }: World): Piece[] {
  return rows(seats)
    .filter((seat) => players.state[seat] !== OUT)
    .map((seat) => ({
      x: players.x[seat],
      y: players.y[seat],
      seat,
      ...(players.state[seat] === DOWNED ? { name: 'downed player', glyph: '×' } : { name: 'player' }),
      shape: 'circle',
      size: 1.5,
      health: shareOf(players.health[seat], rules.player.health),
    }));
}

function enemyMarks(world: World, enemy: number): Mark[] {
  const { enemies, rules } = world;
  const at = { x: enemies.x[enemy], y: enemies.y[enemy] };
  if (enemies.kind[enemy] === ELITE)
    return [{ ...at, shape: 'ring', name: "elite's aura", side: 'enemy', radius: rules.aura.radius }];
  if (enemies.state[enemy] === STAGGERED) return [{ ...at, shape: 'ring', name: 'staggered enemy', radius: 1200 }];
  if (enemies.kind[enemy] !== CHARGER || enemies.state[enemy] !== WINDING_UP) return [];
  const to = { x: at.x + towardX(world, enemy), y: at.y + towardY(world, enemy) };
  return [{ ...at, shape: 'line', name: 'coming charge', side: 'enemy', to }];
}

function trail({ x, y, stepX, stepY }: ShotColumns, shot: number, name: string): Mark {
  const to = { x: x[shot] - TRAIL_TICKS * stepX[shot], y: y[shot] - TRAIL_TICKS * stepY[shot] };
  return { shape: 'line', name, x: x[shot], y: y[shot], to };
}

function hazardMarks({ puddles, shots, bolts, rules }: World): Mark[] {
  const { radius } = rules.puddle;
  return [
    ...rows(puddles.count).map(
      (row): Mark => ({ shape: 'area', name: 'puddle', side: 'enemy', x: puddles.x[row], y: puddles.y[row], radius }),
    ),
    ...rows(shots.count).map((shot) => ({ ...trail(shots, shot, 'shot'), seat: shots.seat[shot] })),
    ...rows(bolts.count).map((bolt): Mark => ({ ...trail(bolts, bolt, 'bolt'), side: 'enemy' })),
  ];
}

function captionOf({ rules, wave, ledger }: World): string {
  if (rules.isSparring) return `Drill, round ${Math.max(1, wave.completed)}`;
  const siege = wave.isFinal ? 'Final siege' : `Siege ${wave.completed + 1} of ${rules.goal}`;
  const phase = wave.isSiege ? `${siege}, ${beatAt(rules, wave.age)?.pace ?? 'last enemies'}` : 'Calm';
  return `${phase} · ${ledger.ore} ore, ${ledger.aether} aether, ${ledger.charges} charges`;
}

/** The arena now, with `flashes`: the blows since the last frame. */
export function frameOf(world: World, flashes: readonly Mark[]): Frame {
  const { enemies, rules } = world;
  const side = 2 * rules.arenaRadius;
  const onMap = (value: Fixed): number => Math.round(Math.max(0, Math.min(side, value + side / 2)) / 10) / 100;
  const placed = <Thing extends { x: Fixed; y: Fixed }>(thing: Thing): Thing => ({
    ...thing,
    x: onMap(thing.x),
    y: onMap(thing.y),
  });
  const live = rows(enemies.end).filter((enemy) => enemies.state[enemy] !== GONE);
  const marks = [...hazardMarks(world), ...live.flatMap((enemy) => enemyMarks(world, enemy)), ...flashes];
  return {
    grid: 'plane',
    width: Math.ceil(fromFixed(side)),
    height: Math.ceil(fromFixed(side)),
    pieces: [...basePieces(world), ...enemyPieces(world, live), ...playerPieces(world)].map(placed),
    marks: marks.map(({ to, radius, ...mark }) => ({
      ...placed(mark),
      ...(to && { to: placed(to) }),
      ...(radius && { radius: fromFixed(radius) }),
    })),
    caption: captionOf(world),
  };
}
