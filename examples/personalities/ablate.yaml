# What is each building worth to a scripted player?
game: empire
seeds: 2000
turn_limit: 500
players: [scripted, scripted]
ablate: { kind: built }
