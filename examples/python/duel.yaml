# Is the berserker, who hits twice as hard and half as often, a fair match for the knight?
game:
  command: [python3, duel.py]
  reuse: true
  seats: 2
  knobs:
    health: { default: 55, min: 10, max: 200, integer: true }
    berserker_damage: { default: 10, min: 1, max: 30, integer: true }
seeds: 3000
players: [knight, berserker]
gates:
  - { name: fair fight, by: player, mean: points, at_least: 0.44, at_most: 0.56, confidence: 0.95 }
  - { name: short fights, p90: turns, at_most: 15 }
