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
  late_options: { mean: CASE WHEN turn >= 120 AND alive = 1 THEN affordable_options / cities END }
  late_unspent_gold: { mean: CASE WHEN turn >= 120 AND alive = 1 THEN unspent_gold END }
  late_staleness: { mean: CASE WHEN turn >= 120 AND alive = 1 THEN turns_since_novelty END }
gates:
  - { name: games are decided, variant: full, share: NOT capped, at_least: 0.9 }
  - { name: several ways to win, variant: full, distinct: reason, where: NOT capped, at_least: 3 }
  - { name: land is not the only way, variant: full, share: "reason = 'territory'", at_most: 0.8 }
  - { name: legends appear, variant: full, share: total.legendary_units > 0, at_least: 0.6 }
  - { name: late turns offer choices, variant: full, median: lowest.late_options, at_least: 10 }
  - { name: gold still has uses, median: winner.late_unspent_gold, at_most: 20000, blocking: false }
  - { name: new things keep coming, median: winner.late_staleness, at_most: 1, blocking: false }
  - { name: options for each city, median: winner.late_options, at_least: 10, blocking: false }
