# Two ways to blunt the first move. What does each do, and do they add up?
game: ./race.ts
seeds: 4000
players: [leaper, leaper]
levers:
  head start: { head_start: 2 }
  long track: { goal: 90 }
gates:
  - { name: fair seats, share: winner_seat = 0, at_least: 0.47, at_most: 0.53 }
  - { name: short enough, mean: turns, at_most: 20 }
