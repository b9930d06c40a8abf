export type FindingKind =
  | 'ineligible'
  | 'leader_held_down'
  | 'seat_advantage'
  | 'faction_advantage'
  | 'snowballing'
  | 'stalls'
  | 'length_clusters'
  | 'duplicate_games'
  | 'inert_knob'
  | 'always_wins'
  | 'never_picked';

/** Something that a designer should know about a batch, with its evidence. */
export interface Finding {
  kind: FindingKind;
  message: string;
  /** A few games that show it. */
  seeds: number[];
  /** Left out when it is about the whole batch. */
  variant?: string;
}

/** How the lead moves in one variant's games, by the experiment's `standing`. */
export interface Lead {
  variant: string;
  metric: string;
  /** The games with a sole winner that it rests on. */
  games: number;
  /** From this turn on, the leader wins nine games in ten. Null if that is not so by the median game's end. */
  decided_by_turn: number | null;
  median_length: number;
  /** The mean number in a game. */
  lead_changes: number;
  /** The share of games whose winner was behind at their midpoint. */
  comebacks: number;
  /** Among the games still running at a turn, the share that its leader went on to win. */
  curve: { turn: number; leader_wins: number; games: number }[];
}

/** The chance of a false finding that each test may take. Together they stay under 5%. */
export const RISK = { seat: 0.015, faction: 0.015, snowballing: 0.005, clusters: 0.005, content: 0.005 } as const;

const EXAMPLE_SEEDS = 5;

export function exampleSeeds(games: readonly { seed: number }[]): number[] {
  return [...new Set(games.map(({ seed }) => seed))].slice(0, EXAMPLE_SEEDS);
}
