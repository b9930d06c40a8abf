# How much is the first roll worth, and do four points make up for it?
game: ./pig.ts
seeds: 4000
players: [holder, holder]
variants:
  even start: {}
  head start: { set: { head_start: 4 } }
gates:
  - { name: fair seats, variant: head start, share: winner_seat = 0, at_least: 0.47, at_most: 0.53, confidence: 0.95 }
  - { name: short enough, p90: turns, at_most: 20 }
summary:
  - { name: first seat wins, share: winner_seat = 0 }
  - { name: winning margin, median: margin }
