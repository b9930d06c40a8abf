# Are there cards that a player should simply always buy, or never? Run it with: autoplay exploit
game: ./deck-builder.ts
players: [buyer, buyer]
exploit:
  options:
    favourites: { pick: 6 }
    avoids: { pick: 6 }
    least_cost: {}
  max_games: 30000
# The answer to what it finds at --max-games 100000: see docs/exploit.md.
# set: { health: 25 }
