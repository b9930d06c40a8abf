# The first seat wins 56% of races. "autoplay tune" finds the head start that makes it fair.
game: ./race.ts
seeds: 4000
players: [leaper, leaper]
gates:
  - { name: fair seats, share: winner_seat = 0, at_least: 0.47, at_most: 0.53 }
  - { name: short enough, p90: turns, at_most: 16 }
tune:
  knobs: { head_start: [0, 10] }
  max_games: 30000
