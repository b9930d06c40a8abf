# Is there more to the game than buying the dearest card? Search that follows that script in its rollouts should beat it.
game: ./deck-builder.ts
seeds: 40
players: [{ ai: mcts, rollout: buyer }, buyer]
rotate_seats: true
gates:
  - { name: choices matter, share: "winner.player = 'mcts'", at_least: 0.6 }
  - { name: game length, median: turns, at_least: 8, at_most: 25 }
