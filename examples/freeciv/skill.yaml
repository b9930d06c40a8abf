# Does Freeciv's "hard" AI outgrow its "novice" one in the first hundred turns?
game:
  command: [python3, freeciv.py]
  version: "3.0"
  seats: { min: 2, max: 8 }
  # The server reports a setting that it refuses, and carries on.
  fail_on: ^(Value out of range|Option .* not recognized|The parameter .* should only)
  knobs:
    tilesperplayer: { default: 60, min: 30, max: 1000, integer: true }
    sciencebox: { default: 100, min: 10, max: 1000, integer: true }
seeds: 10
turn_limit: 100
players: [hard, novice]
rotate_seats: true
metrics:
  hard_lead: CASE WHEN p0.player = 'hard' THEN p0.score - p1.score ELSE p1.score - p0.score END
gates:
  - { name: hard outscores novice, mean: hard_lead, at_least: 0, confidence: 0.95 }
  - { name: both sides settle, share: lowest.cities >= 3, at_least: 0.8 }
  - { name: game length, median: turns, at_most: 200, blocking: false }
summary:
  - { name: cities, mean: cities, by: player }
  - { name: techs, mean: techs, by: player }
