# Pins the harness's own part in a digest: the streams, the planned order and the hashing.
game: ../fixtures/dice.mjs
seeds: 20
players: [plain, { ai: quick, boost: 1 }]
rotate_seats: true
