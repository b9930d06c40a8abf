import { Random } from '../../sim/core/random.ts';
import { pointName } from '../../sim/tactics/map/cells.ts';

const WIDTH = 16;
const HEIGHT = 12;
/** Drawn from evenly. All of it can be walked and ridden on, so no unit is ever walled in. */
const GROUND = '..........ffhmv';
const FOES = ['brigand', 'pikeman', 'archer', 'rider', 'mage', 'healer', 'hexer', 'poisoner'];

function generatedBattle(id: string, level: number, dice: Random): object {
  const row = (): string => Array.from({ length: WIDTH }, () => GROUND[dice.int(GROUND.length)]).join('');
  const farCell = (): string => pointName({ x: WIDTH - 1 - dice.int(WIDTH / 2), y: dice.int(HEIGHT) });
  return {
    id,
    name: id,
    map: Array.from({ length: HEIGHT }, row),
    turn_limit: 20,
    objective: { goal: 'defeat_all', protect: ['captain'] },
    level,
    required: ['captain'],
    sortie_limit: 7,
    start: 'a4:b8',
    shop: [{ id: 'salve', stock: 3 }],
    enemies: FOES.map((name) => ({ id: name, class: name, at: farCell(), orders: dice.int(3) ? 'charge' : 'guard' })),
    events: [{ id: 'reserves', turn: 3, enemies: [{ id: 'reserves', class: 'brigand', at: farCell() }] }],
    reward: { gold: 200, experience: 20 },
  };
}

/** A data overlay that adds a chapter of generated battles to the tactics campaign, the first at `level`. */
export function generatedChapter(count: number, level: number): object {
  const dice = new Random(1, 'generated-campaign');
  const ids = Array.from({ length: count }, (_, index) => `generated_${index + 1}`);
  return {
    chapters: [{ id: 'generated', battles: ids }],
    battles: ids.map((id, index) => generatedBattle(id, level + index, dice)),
  };
}
