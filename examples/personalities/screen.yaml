# Which knobs decide how often each personality wins? Each seat's is drawn from the seed.
game: empire
seeds: 3000
turn_limit: 500
players: [scripted, scripted]
screen: { knobs: ["personalities.*", "cities.*"] }
gates:
  - name: even personalities
    mean: points
    by: personality
    where: personality <> opponent.personality
    at_most: 0.6
