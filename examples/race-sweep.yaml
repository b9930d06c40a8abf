# How does the first seat's advantage respond to the second seat's head start?
game: ./race.ts
seeds: 4000
players: [leaper, leaper]
sweep:
  head_start: [0, 1, 2, 3, 4]
gates:
  - { name: fair seats, share: winner_seat = 0, at_least: 0.45, at_most: 0.55 }
  - { name: long enough, mean: turns, at_least: 10 }
