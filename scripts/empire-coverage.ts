// node dist/scripts/empire-coverage.js [GAMES]: what never occurs in scripted games of mixed sizes and victories.
import { loadEmpire } from '../ai/empire/game.ts';
import { effectiveKnobs, type KnobValues } from '../sim/core/knobs.ts';
import { Random } from '../sim/core/random.ts';
import { VICTORIES } from '../sim/empire/endgame/victory.ts';

const FIRST_SEED = 10_001;
const ALL_VICTORIES = {
  'victories.territory.enabled': true,
  'victories.gold.enabled': true,
  'victories.legendary_techs.enabled': true,
};

const game = loadEmpire();
const mix: { seats: number; set: KnobValues }[] = [
  { seats: 2, set: { 'map.size': 1, 'empire_tier.enabled': true } },
  { seats: 2, set: {} },
  { seats: 3, set: { ...ALL_VICTORIES, 'empire_tier.enabled': true } },
  { seats: 4, set: { ...ALL_VICTORIES, 'map.size': 3 } },
  { seats: 8, set: { ...ALL_VICTORIES, 'map.size': 3 } },
];
const setups = mix.map(({ seats, set }) => ({
  knobs: effectiveKnobs(game.knobs, set),
  players: new Array(seats).fill('scripted'),
  options: new Array(seats).fill({}),
  banned: [],
  turnLimit: 400,
}));

const seen = new Set<string>();
for (let played = 0; played < Number(process.argv[2] ?? 1000); played++) {
  const seed = FIRST_SEED + played;
  const rng = new Random(seed, 'dice');
  await game.play(
    { ...setups[played % setups.length], seed, rng, event: ({ kind, name }) => seen.add(`${kind} ${name}`) },
    () => {},
  );
}

for (const [kind, names] of Object.entries({ ...game.content, victory: VICTORIES })) {
  const missing = names.filter((name) => !seen.has(`${kind} ${name}`));
  const never = missing.length > 0 ? `; never ${missing.join(', ')}` : '';
  console.log(`${kind}: ${names.length - missing.length} of ${names.length}${never}`);
}
