# The default experiment's gates, judged with a confidence so that a change which only reshuffles the dice cannot flip them.
name: fun-gates
game: empire
players: [mcts, mcts]
seeds: 30
turn_limit: 500
until_decided: { max_seeds: 240 }
metrics:
  tier_peak_gap: highest.tier_peak - lowest.tier_peak
seat_metrics:
  cornered_turns: { turns_where: cities = 1 AND cities_lost_total > 0 AND units <= 3 }
gates:
  - { name: both sides develop, share: lowest.tier_peak >= 2, at_least: 0.7, confidence: 0.95 }
  - { name: tier gap, median: tier_peak_gap, where: lowest.tier_peak >= 2, min_games: 5, at_most: 4, confidence: 0.95 }
  - { name: game length, median: turns, at_most: 384, confidence: 0.95 }
  - { name: domination reachable, share: "reason = 'domination'", at_least: 0.7, confidence: 0.95 }
  - { name: last stand holds, mean: "least(highest.cornered_turns, 30)", at_least: 10, confidence: 0.95 }
