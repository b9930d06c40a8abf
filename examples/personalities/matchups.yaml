# Is any of empire's four personalities too strong?
game: empire
seeds: 200
turn_limit: 500
players: [scripted, scripted]
matchups:
  personality: [aggressor, builder, scholar, merchant]
gates:
  - { name: even personalities, mean: points, by: personality, at_least: 0.4, at_most: 0.6 }
tune:
  knobs: { "personalities.*": { by: 0.5 } }
  max_games: 20000
