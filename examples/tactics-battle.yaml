# One battle alone: how strong may the fort's garrison be, for a party that arrives at level 6?
game: tactics
seeds: 100
players: [{ ai: veteran, battle: river_fort, level: 6 }]
sweep:
  battles.river_fort.enemy_strength: [0.8, 0.9, 1, 1.1]
gates:
  - { name: winnable, share: p0.won, at_least: 0.7 }
  - { name: not free, mean: p0.fallen, at_least: 1 }
