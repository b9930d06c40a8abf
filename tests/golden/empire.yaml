# Every kind of player, with all of the endgame on.
game: empire
seeds: 2
turn_limit: 250
variants:
  duel: { players: [{ ai: mcts, iterations: 6 }, scripted] }
  crowd:
    players: [scripted, scripted, random, scripted]
    set: { victories.territory.enabled: true, empire_tier.enabled: true }
