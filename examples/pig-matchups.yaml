# When should a Pig player hold? A round robin, with more seeds only where the answer is still open.
game: ./pig.ts
seeds: 100
until_decided: { max_seeds: 3200 }
players: [holder, holder]
matchups:
  hold_at: [10, 20, 25, 40]
gates:
  - name: no hopeless matchup
    mean: points
    by: [hold_at, opponent.hold_at]
    at_least: 0.2
    confidence: 0.95
