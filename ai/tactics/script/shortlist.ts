import type { Command } from '../../../sim/tactics/battle/commands.ts';

/** The few best commands on offer, best first. Of equals, the earlier one is kept. */
export class Shortlist {
  readonly commands: Int32Array;
  readonly scores: Float64Array;
  count = 0;

  constructor(readonly capacity: number) {
    this.commands = new Int32Array(capacity);
    this.scores = new Float64Array(capacity);
  }

  /** The score that a command must beat to get on the list. */
  get bar(): number {
    return this.count < this.capacity ? -Infinity : this.scores[this.capacity - 1];
  }

  offer(command: Command, score: number): void {
    if (score <= this.bar) return;
    const { commands, scores } = this;
    let place = this.count < this.capacity ? this.count++ : this.capacity - 1;
    for (; place > 0 && score > scores[place - 1]; place--) {
      commands[place] = commands[place - 1];
      scores[place] = scores[place - 1];
    }
    commands[place] = command;
    scores[place] = score;
  }
}
