import type { Game } from '../../sim/core/game.ts';

const TIER_GAP = 'highest.tier_peak - lowest.tier_peak';
const BOTH_DEVELOP = 'lowest.tier_peak >= 2';
/** Driven back to one city, with no more than a garrison. It reads no knob, so it is measured with the last stand off too. */
const CORNERED = 'cities = 1 AND cities_lost_total > 0 AND units <= 3';

export const DEFAULT_EXPERIMENT: Game['defaultExperiment'] = {
  name: 'last-stand',
  game: 'empire',
  seeds: 10,
  turn_limit: 500,
  players: ['mcts', 'mcts'],
  set: { 'ai_modifiers.last_stand_defense_per_loss': 0.5 },
  metrics: { tier_peak_gap: TIER_GAP },
  seat_metrics: { cornered_turns: { turns_where: CORNERED } },
  gates: [
    { name: 'both sides develop', share: BOTH_DEVELOP, at_least: 0.7 },
    { name: 'tier gap', median: 'tier_peak_gap', where: BOTH_DEVELOP, min_games: 5, at_most: 4 },
    { name: 'game length', median: 'turns', at_most: 384 },
    { name: 'domination reachable', share: "reason = 'domination'", at_least: 0.7 },
    // A game counts for at most 30 turns, so that one stalemate cannot carry nine routs.
    { name: 'last stand holds', mean: 'least(highest.cornered_turns, 30)', at_least: 10 },
  ],
};

export const SUMMARY: Game['summary'] = [
  { name: 'tier_peak_gap', median: TIER_GAP },
  { name: 'tier_peak_gap, all at tier 2', median: TIER_GAP, where: BOTH_DEVELOP },
  { name: 'peak_unit_tier', median: 'highest.peak_unit_tier' },
  { name: 'winner_tier_peak', median: 'winner.tier_peak' },
  { name: 'total_combats', median: 'total_combats' },
  { name: 'distinct winners', distinct: 'winner_seat', where: 'winner_seat >= 0' },
  { name: 'victories', count: 'winner_seat >= 0' },
];
