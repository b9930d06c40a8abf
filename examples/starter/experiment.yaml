# yaml-language-server: $schema=./node_modules/autoplay-harness/schemas/experiment.schema.json
name: race
game: ./game.ts
players: [bold, bold]

# Begin with 200 seeds, and add more until every gate with a confidence is decided.
seeds: 200
until_decided: { max_seeds: 20000 }

# Set this to 0, and the first gate fails.
set:
  head_start: 1

# Each gate is one statistic of one SQL expression, over one row per match.
gates:
  - { name: fair seats, share: winner_seat = 0, at_least: 0.46, at_most: 0.54, confidence: 0.95 }
  - { name: close finishes, median: highest.distance - lowest.distance, at_most: 10, confidence: 0.95 }
  - { name: game length, median: turns, at_least: 8, at_most: 16 }
