import type { Game } from '../../sim/core/game.ts';

type Band = [atLeast: number, atMost: number | null];

const SKILLS = ['novice', 'veteran', 'mcts'] as const;

/** The share of its battles that each skill is meant to win. */
const BANDS = {
  tutorial: { novice: [0.85, null], veteran: [0.97, null], mcts: [0.97, null] },
  easy: { novice: [0.7, 0.95], veteran: [0.88, null], mcts: [0.95, null] },
  fair: { novice: [0.5, 0.8], veteran: [0.8, null], mcts: [0.9, null] },
  hard: { novice: [0.35, 0.65], veteran: [0.7, null], mcts: [0.85, null] },
  finale: { novice: [0.2, 0.5], veteran: [0.6, 0.9], mcts: [0.8, null] },
} satisfies Record<string, Record<(typeof SKILLS)[number], Band>>;

/** Each chapter opens with a breather, and is harder than the last. */
const INTENDED: Record<string, keyof typeof BANDS> = {
  mill_road: 'tutorial',
  orchard: 'easy',
  toll_bridge: 'fair',
  ferry_landing: 'easy',
  reed_marsh: 'fair',
  river_fort: 'hard',
  goat_pass: 'fair',
  open_moor: 'fair',
  old_mine: 'hard',
  harbour: 'fair',
  city_gate: 'hard',
  throne_hall: 'finale',
};

const WON = 'victory = 1';
const BATTLES_WON = { ratio: ['p0.battles_won', 'p0.battles_won + p0.battles_lost'] };
/** The first and the last battle have one neighbour each. */
const NEIGHBOURS_WON = '(coalesce(previous.victory, next.victory) + coalesce(next.victory, previous.victory)) / 2';

export const DEFAULT_EXPERIMENT: Game['defaultExperiment'] = {
  name: 'campaign',
  game: 'tactics',
  seeds: 300,
  variants: Object.fromEntries(SKILLS.map((skill) => [skill, { players: [skill] }])),
  gates: [
    ...SKILLS.map((skill) => ({
      name: `${skill} wins`,
      variant: skill,
      share: WON,
      by: 'stage',
      bands: Object.fromEntries(Object.entries(INTENDED).map(([battle, grade]) => [battle, BANDS[grade][skill]])),
    })),
    { name: 'experience pays', ...BATTLES_WON, variant: 'veteran', versus: 'novice', at_least: 0.15, confidence: 0.95 },
    { name: 'search pays', ...BATTLES_WON, variant: 'mcts', versus: 'veteran', at_least: 0.02, confidence: 0.95 },
    { name: 'no spike', mean: `${NEIGHBOURS_WON} - victory`, by: 'stage', variant: 'novice', at_most: 0.3 },
    {
      name: 'time to spare',
      share: 'turns_to_spare >= 2',
      where: WON,
      by: 'stage',
      variant: 'veteran',
      at_least: 0.9,
    },
    { name: 'no class dominates', mean: 'p0.top_class_share', at_most: 0.35 },
  ],
};

export const SUMMARY: Game['summary'] = [
  { name: 'battles won', ...BATTLES_WON },
  { name: 'matches won', share: 'p0.won' },
  { name: 'final party level', median: 'p0.party_level' },
];
