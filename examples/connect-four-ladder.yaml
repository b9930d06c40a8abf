# What does each tenfold of search gain?
game: ./connect-four.ts
seeds: 100
players: [mcts, mcts]
matchups:
  iterations: [10, 100, 1000]
  mirrors: true
