# Which knobs decide how long a game of empire lasts?
game: empire
seeds: 3000
turn_limit: 500
players: [scripted, scripted]
screen: { knobs: ["units.*", "cities.*", "combat.*", "ai_modifiers.*", "buildings.*.effects.*"] }
gates:
  - { name: game length, median: turns, at_most: 384 }
