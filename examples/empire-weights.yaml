# Is there one way to play empire that beats its personalities, and has no answer? Run it with: autoplay exploit
game: empire
turn_limit: 500
players: [scripted, scripted]
exploit:
  options:
    army: { min: 0.2, max: 1 }
    attack_ratio: { min: 0.2, max: 2 }
    cities: { min: 2, max: 20 }
    research.arms: { min: 0.5, max: 4 }
    research.engineering: { min: 0.5, max: 4 }
    research.lore: { min: 0.5, max: 4 }
    research.society: { min: 0.5, max: 4 }
  max_games: 12000
# The answer to what it finds: see docs/exploit.md.
# set:
#   personalities.aggressor.research.engineering: 4
#   personalities.aggressor.attack_ratio: 0.25
#   personalities.builder.research.engineering: 4
#   personalities.builder.attack_ratio: 0.25
#   personalities.scholar.research.engineering: 4
#   personalities.scholar.attack_ratio: 0.25
#   personalities.merchant.research.engineering: 4
#   personalities.merchant.attack_ratio: 0.25
