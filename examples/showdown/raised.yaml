# Five species, drawn at random from those at level 75 or under, are 25 levels too high. Which five?
game: ./showdown.ts
seeds: 6000
players: [greedy, greedy]
record_every: 300
set:
  level.eternatus: 94
  level.landorus: 100
  level.arceusdark: 96
  level.roaringmoon: 97
  level.arceusflying: 94
gates:
  - { name: no species stands out, lift: species, at_least: -0.15, at_most: 0.15 }
tune:
  knobs: { "level.{name}": [50, 100] }
  max_games: 15000
