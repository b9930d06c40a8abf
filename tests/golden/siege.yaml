# Every style, a short run, and each drill.
game: siege
seeds: 2
turn_limit: 400
variants:
  run: { players: [generalist, builder, fighter, support], set: { goal.sieges: 2, waves.first_size: 50 } }
  lunges: { players: [timed, spam], set: { drill.lunges: 6 } }
  bolts: { players: [timed], set: { drill.bolts: 4 } }
  swarm: { players: [fighter], set: { drill.swarms: 2 } }
