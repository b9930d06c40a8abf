import { SLOTS } from './ruleset/schema.ts';

export const NOBODY = -1;
/** Arrivals wait while this many enemies live. */
export const MOST_ENEMIES = 512;
const MOST_SHOTS = 1024;

export const [UP, DOWNED, OUT] = [0, 1, 2];
export const [GONE, WALKING, WINDING_UP, LUNGING, STAGGERED, RESTING] = [0, 1, 2, 3, 4, 5];
export const [AT_CORE, AT_SITE, AT_PLAYER] = [0, 1, 2];

/** A count of rows, each column of which is one typed array. */
class Table {
  private readonly columns: Int32Array[] = [];

  constructor(readonly capacity: number) {}

  protected column(): Int32Array {
    const column = new Int32Array(this.capacity);
    this.columns.push(column);
    return column;
  }

  clear(row: number): void {
    for (const column of this.columns) column[row] = 0;
  }

  protected copy(from: number, to: number): void {
    for (const column of this.columns) column[to] = column[from];
  }
}

/** A table whose live rows are the first `count`. Removal moves the last row, so loops that remove run backwards. */
class PackedTable extends Table {
  count = 0;

  /** A new row, or NOBODY when the table is full. */
  add(): number {
    return this.count < this.capacity ? this.count++ : NOBODY;
  }

  remove(row: number): void {
    this.copy(--this.count, row);
  }
}

/** Columns named `…At` and `…Until` hold ticks. */
export class PlayerColumns extends Table {
  readonly x = this.column();
  readonly y = this.column();
  readonly health = this.column();
  readonly state = this.column();
  readonly stateUntil = this.column();
  readonly revival = this.column();
  readonly dashX = this.column();
  readonly dashY = this.column();
  readonly dashLeft = this.column();
  readonly dashReadyAt = this.column();
  readonly safeUntil = this.column();
  readonly busyUntil = this.column();
  readonly attackReadyAt = this.column();
  readonly slotReadyAt = new Int32Array(this.capacity * SLOTS);
  readonly job = this.column();
  readonly jobTarget = this.column();
  readonly progress = this.column();
  readonly tool = this.column();
  readonly weapon = this.column();
  readonly counts = {
    hits_taken: this.column(),
    dashes: this.column(),
    lunges_faced: this.column(),
    windows_opened: this.column(),
    punishes: this.column(),
    bolts_faced: this.column(),
    bolts_dodged: this.column(),
    swings: this.column(),
    swing_targets: this.column(),
    kills: this.column(),
    downs: this.column(),
    revives: this.column(),
    harvested: this.column(),
  };
}

/** An enemy keeps its row for life. Rows from `end` on are all GONE. */
export class EnemyColumns extends Table {
  end = 0;
  live = 0;
  readonly state = this.column();
  readonly stateUntil = this.column();
  readonly kind = this.column();
  readonly x = this.column();
  readonly y = this.column();
  readonly radius = this.column();
  readonly health = this.column();
  /** Its movement in a tick, while it walks or lunges. */
  readonly stepX = this.column();
  readonly stepY = this.column();
  /** Ticks of that movement before it arrives. */
  readonly stepsLeft = this.column();
  readonly targetKind = this.column();
  readonly target = this.column();
  readonly pushX = this.column();
  readonly pushY = this.column();
  readonly pushLeft = this.column();
  readonly markedUntil = this.column();
  /** The elite whose pack it is in, or NOBODY. */
  readonly leader = this.column();
  /** The seat whose dodge staggered it, until the stagger is punished; otherwise NOBODY. */
  readonly openedBy = this.column();

  constructor() {
    super(MOST_ENEMIES);
  }
}

/** Players' projectiles, or spitters' bolts. */
export class ShotColumns extends PackedTable {
  readonly x = this.column();
  readonly y = this.column();
  readonly stepX = this.column();
  readonly stepY = this.column();
  readonly stepsLeft = this.column();
  /** Who fired a projectile, or whom a bolt is aimed at. */
  readonly seat = this.column();
  /** A projectile's ability, or a bolt's damage. */
  readonly payload = this.column();

  constructor() {
    super(MOST_SHOTS);
  }
}

export class PuddleColumns extends PackedTable {
  readonly x = this.column();
  readonly y = this.column();
  readonly until = this.column();

  constructor() {
    super(MOST_SHOTS);
  }
}

/** A site with no health is empty. */
export class SiteColumns extends Table {
  readonly health = this.column();
  readonly readyAt = this.column();
  readonly reloadAt = this.column();
  readonly charges = this.column();
  /** 1 from when a turret has a target but no charge, until it gets a whole reload. */
  readonly dry = this.column();
}
