# Each of empire's players against the next weaker one, from both seats. It takes a few minutes.
name: strength
game: empire
seeds: 100
rotate_seats: true
variants:
  mcts: { players: [mcts, scripted] }
  scripted: { players: [scripted, random] }
# The first player of each pair sits in seat 0 in rotation 0, and in seat 1 in rotation 1.
gates:
  - { name: mcts beats scripted, variant: mcts, share: winner_seat = rotation, at_least: 0.7 }
  - { name: scripted beats random, variant: scripted, share: winner_seat = rotation, at_least: 0.95 }
