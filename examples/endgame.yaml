# Four players on a large map, with every victory on. The variant "hollow" switches the endgame content off.
name: endgame
game: empire
seeds: 100
turn_limit: 400
players:
  - { ai: scripted, personality: aggressor }
  - { ai: scripted, personality: builder }
  - { ai: scripted, personality: scholar }
  - { ai: scripted, personality: merchant }
set:
  map.size: 3
  victories.territory.enabled: true
  victories.gold.enabled: true
  victories.legendary_techs.enabled: true
  # Stouter cities, or somebody holds half the land before the late game begins.
  cities.strength: 18
  cities.walls: 260
variants:
  full: {}
  hollow:
    set: { levels.enabled: false, legends.enabled: false, events.enabled: false }
seat_metrics:
  late_options: { mean: CASE WHEN turn >= 120 THEN affordable_options END }
  late_staleness: { mean: CASE WHEN turn >= 120 THEN turns_since_novelty END }
  late_idle_gold: { mean: CASE WHEN turn >= 120 AND income > 0 THEN unspent_gold / income END }
gates:
  - { name: games are decided, variant: full, share: NOT capped, at_least: 0.9 }
  - { name: several ways to win, variant: full, distinct: reason, where: NOT capped, at_least: 3 }
  - { name: land is not the only way, variant: full, share: "reason = 'territory'", at_most: 0.8 }
  - { name: legends appear, variant: full, share: total.legendary_units > 0, at_least: 0.55 }
  - { name: late turns offer choices, variant: full, median: winner.late_options, at_least: 25 }
  # These are judged on both variants, to show what the hollow one lacks.
  - { name: late options, median: winner.late_options, at_least: 25, blocking: false }
  - { name: late turns since anything new, median: winner.late_staleness, at_most: 0.75, blocking: false }
  - { name: "late unspent gold, in turns of income", median: winner.late_idle_gold, at_most: 8, blocking: false }
