import { outOf } from './phrases.ts';

export type FindingKind =
  | 'blind_search'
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
  | 'strong_content'
  | 'weak_content'
  | 'never_picked'
  | 'depends_on_players'
  | 'skill_irrelevant'
  | 'skill_hurts'
  | 'skill_still_gains';

/** Something that a designer should know about a batch, with its evidence. */
export interface Finding {
  kind: FindingKind;
  message: string;
  /** A few games that show it. */
  seeds: number[];
  /** Left out when it is about the whole batch. */
  variant?: string;
  /** For a finding on content, all the names that it is about. */
  names?: string[];
  /** What the games cannot tell its subject from: `player`, or labels. */
  confounded_with?: string[];
  /** Set when games whose outcome is unknown could overturn it: how many there are. */
  unknown_games?: number;
}

/** How the lead moves in one variant's games, by the experiment's `standing`. */
export interface Lead {
  variant: string;
  metric: string;
  /** The decided games that it rests on. */
  games: number;
  /** The games beside those that had a leader, and whose winner is unknown. */
  unknown_games: number;
  /** Set when it rests on a sample: how many games the variant has. */
  sampled_from?: number;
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

/** The chance of a false finding that each test may take. Together they make 5%. */
export const RISK = {
  seat: 0.0125,
  faction: 0.0125,
  players: 0.005,
  snowballing: 0.005,
  clusters: 0.005,
  content: 0.005,
  gap: 0.005,
} as const;

export const EXAMPLE_SEEDS = 5;

export function exampleSeeds(games: readonly { seed: number }[]): number[] {
  return [...new Set(games.map(({ seed }) => seed))].slice(0, EXAMPLE_SEEDS);
}

/** Says so, if a finding rests on fewer games than its variant has. */
export function notingSample(finding: Finding, read: number, games: number): Finding {
  if (read >= games) return finding;
  return { ...finding, message: `${finding.message} (From a random sample of ${outOf(read, games)}.)` };
}
