game: tactics
seeds: 2
variants:
  novice: { players: [novice] }
  veteran: { players: [veteran] }
  mcts: { players: [{ ai: mcts, battle: river_fort }] }
