# yaml-language-server: $schema=./node_modules/autoplay-harness/schemas/experiment.schema.json
game:
  command: [./engine]

# One for each seat. The engine gets these names in its request.
players: [default, default]
seeds: 100

# Each gate is one statistic of one SQL expression, over one row per match.
gates:
  - { name: games finish, share: not capped, at_least: 0.95 }
