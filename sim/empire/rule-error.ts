const REASONS = {
  banned: 'it is banned for this seat, or needs something that is',
  tech_missing: 'the tech that it needs is not known',
  tech_unavailable: 'it is known already, switched off, or lacks a prerequisite',
  predecessor_missing: 'the city lacks its predecessor',
  already_built: 'there can be only one',
  stack_full: 'the stack holds all the copies that it can',
  superseded: 'the stack has grown past it, or along another branch',
  not_coastal: 'the city is not on a coast',
  queue_busy: 'no queue is free',
  not_on_roster: 'nothing there trains it',
  no_supply: 'the army is as large as its cities can supply',
  cannot_afford: 'it costs more than there is',
  no_levels: 'nothing there has levels',
  top_level: 'it is at the top level',
  no_moves: 'the unit has no moves left',
  out_of_reach: 'the unit cannot reach that',
  tile_blocked: 'the tile is full, hostile or impassable',
  no_target: 'there is nothing there that the unit can attack',
  not_a_settler: 'the unit is no settler',
  bad_site: 'a city cannot be founded there',
  nothing_to_answer: 'no such event is waiting',
  no_army: 'there is no unit to send',
  not_emperor: 'only the winner issues edicts, in the empire tier',
  trait_unavailable: 'there is no such trait left to gain',
} as const;

/** Why the rules refuse a command. Each command has a function that gives this without throwing. */
export type Refusal = keyof typeof REASONS;

/** A refused command, which has changed nothing. */
export class RuleError extends Error {
  override readonly name = 'RuleError';
  readonly code: Refusal;

  constructor(code: Refusal, subject: string) {
    super(`${subject}: ${REASONS[code]}.`);
    this.code = code;
  }
}

export function refuseIf(refusal: Refusal | undefined, subject: string): void {
  if (refusal !== undefined) throw new RuleError(refusal, subject);
}
