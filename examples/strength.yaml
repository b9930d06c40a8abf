# Each of empire's players against the next weaker one, from both seats. It takes a few minutes.
name: strength
game: empire
seeds: 100
rotate_seats: true
variants:
  mcts: { players: [mcts, scripted] }
  scripted: { players: [scripted, random] }
gates:
  - { name: mcts beats scripted, variant: mcts, share: "winner.player = 'mcts'", where: winners = 1, at_least: 0.7 }
  - name: scripted beats random
    variant: scripted
    share: winner.player = 'scripted'
    where: winners = 1
    at_least: 0.95
