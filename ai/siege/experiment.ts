import type { Game } from '../../sim/core/game.ts';

const generalists = (count: number): string[] => Array(count).fill('generalist');

const RUNS = { '1 player': 1, '2 players': 2, '3 players': 3, '4 players': 4 };

const TEN_LUNGES = { 'drill.lunges': 10 };
/** One siege of two minutes. */
const LONG_SIEGE = {
  'drill.sieges': 1,
  'waves.first_size': 245,
  'waves.beats.opening.ticks': 3600,
  'waves.beats.closing.ticks': 2220,
};
const BIG_FACTORY = { 'structures.fabricator.at_start': 2, 'structures.extractor.at_start': 3 };

const VARIANTS = {
  ...Object.fromEntries(Object.entries(RUNS).map(([name, count]) => [name, { players: generalists(count) }])),
  roles: { players: ['builder', 'fighter'] },
  'timed lunges': { players: ['timed'], set: TEN_LUNGES },
  'spam lunges': { players: ['spam'], set: TEN_LUNGES },
  swarm: { players: ['fighter'], set: { 'drill.swarms': 5 } },
  bolts: { players: ['timed'], set: { 'drill.bolts': 10, 'bots.latency_ms': 100 } },
  'long siege': { players: ['fighter'], set: LONG_SIEGE },
  'big factory': { players: ['fighter'], set: { ...LONG_SIEGE, ...BIG_FACTORY } },
};

const liveWhen = (condition: string): string => `CASE WHEN ${condition} THEN live_enemies END`;

const DRILL_GATES = [
  {
    name: 'timing beats spam',
    mean: 'p0.hits_taken',
    variant: 'timed lunges',
    versus: 'spam lunges',
    change: 'relative',
    at_most: -0.7,
  },
  { name: 'misses get punished', ratio: ['p0.punishes', 'p0.windows_opened'], variant: 'timed lunges', at_least: 0.5 },
  { name: 'the cleave rewards position', ratio: ['p0.swing_targets', 'p0.swings'], variant: 'swarm', at_least: 1.5 },
  { name: 'bolts can be dodged', ratio: ['p0.bolts_dodged', 'p0.bolts_faced'], variant: 'bolts', at_least: 0.8 },
];

const SIEGE_GATES = [
  { name: 'the spend is felt: turrets run dry', share: 'times_dry >= 1', variant: 'long siege', at_least: 0.9 },
  {
    name: 'the spend is felt: a bigger factory holds longer',
    mean: 'coalesce(p0.first_dry, turns)',
    variant: 'big factory',
    versus: 'long siege',
    at_least: 3,
    confidence: 0.95,
  },
];

const RUN_GATES = [
  { name: 'roles pay', share: 'p0.won', variant: 'roles', versus: '2 players', at_least: 0.01, confidence: 0.95 },
  { name: 'the pace breathes: a spike', ratio: ['p0.in_spike', 'p0.in_steady'], variant: '2 players', at_least: 1.25 },
  { name: 'the pace breathes: a lull', ratio: ['p0.in_lull', 'p0.in_steady'], variant: '2 players', at_most: 0.8 },
  {
    name: 'the pace breathes: the final siege peaks',
    share: 'p0.final_peak > p0.earlier_peak',
    variant: '2 players',
    at_least: 0.9,
  },
  ...Object.keys(RUNS).map((variant) => ({ name: 'it scales', share: 'p0.won', variant, at_least: 0.5, at_most: 0.9 })),
];

export const DEFAULT_EXPERIMENT: Game['defaultExperiment'] = {
  name: 'siege',
  game: 'siege',
  seeds: 100,
  turn_limit: 1500,
  players: generalists(2),
  variants: VARIANTS,
  seat_metrics: {
    first_dry: { first_turn: 'dry_turrets > 0' },
    in_steady: { mean: liveWhen('settled_pace = 1') },
    in_spike: { mean: liveWhen('settled_pace = 2') },
    in_lull: { mean: liveWhen('settled_pace = 3') },
    earlier_peak: { max: liveWhen('final_siege = 0') },
    final_peak: { max: liveWhen('final_siege = 1') },
  },
  gates: [...DRILL_GATES, ...SIEGE_GATES, ...RUN_GATES],
  manual_checks: [
    "Can a new player read the charger's telegraph in a crowd?",
    'Does the dash feel responsive at 100 ms of latency?',
    'Do players notice that a turret is dry, and know what to do?',
    'Is the builder as much fun to play as the fighter?',
  ],
};
