# Does thinking longer pay? A game in which it does not is mostly luck.
game: ./connect-four.ts
seeds: 50
players:
  - { ai: mcts, iterations: 2000, skill: strong }
  - { ai: mcts, iterations: 100, skill: weak }
rotate_seats: true
gates:
  - { name: skill wins, share: "winner.skill = 'strong'", at_least: 0.7, confidence: 0.95 }
  - { name: few draws, share: "reason = 'full'", at_most: 0.1 }
