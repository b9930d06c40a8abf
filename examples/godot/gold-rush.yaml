# Does a second mine pay for itself, without being the only way to win?
game:
  command: [godot3-server, --script, gold_rush.gd]
  env: { AUTOPLAY_REQUEST: "{request_file}" }
  inputs: ["*.gd", project.godot]
  # Godot prints a script's errors, and carries on.
  fail_on: SCRIPT ERROR
  knobs:
    goal: { default: 100, min: 20, max: 500, integer: true }
    mine_price: { default: 45, min: 5, max: 100, integer: true }
seeds: 40
match_timeout: 60
players: [investor, hoarder]
gates:
  - { name: both plans can win, by: player, share: won, at_least: 0.2 }
  - { name: game length, median: turns, at_least: 10, at_most: 30 }
