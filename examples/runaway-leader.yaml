# Seat 0 starts ahead, seat 1 can hardly research, and every catch-up lever is off. This experiment is meant to fail.
name: runaway-leader
game: empire
seeds: 10
turn_limit: 500
players: [scripted, scripted]
set:
  handicap.seat_0.units: 1
  handicap.seat_0.settlers: 1
  handicap.seat_1.science: 0.12
  handicap.seat_1.production: 0.7
  ai_modifiers.last_stand_defense_per_loss: 0
  ai_modifiers.catch_up_research_per_tier: 0
  ai_modifiers.catch_up_tech_pick: 1
  ai_modifiers.catch_up_loss_tolerance: 1
  ai_modifiers.sole_city_science_floor: 0
  ai_modifiers.leader_research_brake: 0
metrics:
  tier_peak_gap: highest.tier_peak - lowest.tier_peak
gates:
  - { name: both sides develop, share: lowest.tier_peak >= 2, at_least: 0.7 }
  - { name: tier gap, median: tier_peak_gap, where: lowest.tier_peak >= 2, min_games: 5, at_most: 4 }
  - { name: game length, median: turns, at_most: 384 }
  - { name: domination reachable, share: "reason = 'domination'", at_least: 0.7 }
tune:
  knobs: { "ai_modifiers.*": {} }
