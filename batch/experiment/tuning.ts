import type { Game } from '../../sim/core/game.ts';
import { type Knob, type KnobValue, type KnobValues, patternOf } from '../../sim/core/knobs.ts';
import type { KeyPath } from '../../sim/core/schema-issues.ts';
import type { KnobRange, Tuning } from './experiment.ts';
import { checkKnobValue, matchKnobs } from './knob-settings.ts';
import type { ParsedExperiment } from './schema.ts';
import type { Source } from './source.ts';
import { movedByShare } from './studies/screen.ts';

/** The usual budgets: of a search, of one that screens first, and for each knob of a roster up to a limit. */
const MAX_GAMES = { search: 5_000, screened: 10_000, perGroup: 2_000, roster: 100_000 };
/** A pattern that leaves more knobs than this to tune is screened first. */
const MOST_UNSCREENED = 5;
/** How far a knob may go on a side on which it has no bound of its own, as a share of its value. */
const USUAL_BY = 0.5;
const NAME = '{name}';

type Given = NonNullable<ParsedExperiment['tune']>['knobs'][string];

interface Entry {
  source: Source;
  path: KeyPath;
  given: Given;
  isPattern: boolean;
}

function endsOf({ source, path, given, isPattern }: Entry, knob: Knob, present: KnobValue): KnobValue[] {
  const { min, max, by } = Array.isArray(given) ? { min: given[0], max: given[1], by: undefined } : given;
  if ((min === undefined) !== (max === undefined) || (min !== undefined && by !== undefined)) {
    throw source.fault(
      path,
      'a range has both min and max, or else by, or else nothing for the range of the knob itself.',
    );
  }
  if (min === undefined) {
    if (typeof present === 'boolean') return [false, true];
    const [low, high] = movedByShare(knob, present, by ?? USUAL_BY) ?? [present, present];
    return by === undefined ? [knob.min ?? low, knob.max ?? high] : [low, high];
  }
  if (!isPattern || typeof min !== 'number' || typeof max !== 'number')
    return [min, max].map((end) => checkKnobValue(source, path, knob, end));
  if (min > max) return [min, max];
  // One range serves many knobs, so each takes the part that it allows.
  const round = (end: number, inward: (value: number) => number): number => (knob.integer ? inward(end) : end);
  const [low, high] = [
    round(Math.max(min, knob.min ?? min), Math.ceil),
    round(Math.min(max, knob.max ?? max), Math.floor),
  ];
  return typeof present === 'boolean' || low > high ? [present, present] : [low, high];
}

/** Undefined for a knob of a pattern that has no room to move. */
function resolveRange(entry: Entry, knob: Knob, present: KnobValue): KnobRange | undefined {
  const [{ source, path, given, isPattern }, { name }] = [entry, knob];
  const [low, high] = endsOf(entry, knob, present);
  const step = Array.isArray(given) ? undefined : given.step;
  if (low === high && isPattern) return undefined;
  if (low === high) throw source.fault(path, `the range of ${name} holds only ${low}. Widen it, or move it to "set".`);
  if (typeof low === 'boolean') return { name, low: false, high: true };
  if (low > Number(high)) throw source.fault(path, `the range of ${name} runs from ${low} down to ${high}. Swap them.`);
  if (step !== undefined && knob.integer && !Number.isInteger(step)) {
    throw source.fault(path, `${name} is a whole number, so its step cannot be ${step}.`);
  }
  return { name, low, high, step };
}

/** What `tune` may change, and how many games it may play. */
export function resolveTuning(
  source: Source,
  { tune }: ParsedExperiment,
  game: Game,
  set: KnobValues,
): Tuning | undefined {
  if (!tune) return undefined;
  const entries = source.entries(['tune', 'knobs'], tune.knobs);
  if (entries.length === 0)
    throw source.fault(['tune', 'knobs'], 'tune names no knob. Write knobs: { knob.a: [0, 1] }.');
  const names = new Set(game.knobs.map(({ name }) => name));
  const isNamed = (key: string): boolean => names.has(key);
  const roster = entries.map(([key]) => key).find((key) => key.includes(NAME) && !isNamed(key));
  if (roster && (entries.length > 1 || roster.includes('*') || roster.split(NAME).length > 2)) {
    throw source.fault(
      ['tune', 'knobs', roster],
      `${NAME} gives each group one knob, so it stands once, and alone. Tune the rest in another run.`,
    );
  }

  const grouping = roster && patternOf(roster);
  const ranges = new Map<string, KnobRange | undefined>();
  // A knob's own entry goes over any pattern's.
  for (const [key, given] of entries.toSorted(([a], [b]) => Number(isNamed(a)) - Number(isNamed(b)))) {
    const entry = { source, path: ['tune', 'knobs', key], given, isPattern: !isNamed(key) };
    for (const knob of matchKnobs(source, entry.path, key, game)) {
      const range = resolveRange(entry, knob, set[knob.name] ?? knob.default);
      if (roster && typeof range?.low === 'boolean')
        throw source.fault(entry.path, `${knob.name} is a boolean, and a roster is balanced by numbers.`);
      ranges.set(knob.name, range && grouping ? { ...range, group: grouping.exec(knob.name)?.[1] } : range);
    }
  }
  const knobs = [...ranges.values()].filter((range) => range !== undefined);
  if (knobs.length === 0) {
    throw source.fault(['tune', 'knobs'], 'none of these knobs has room to move. Give a range, as in [0, 1].');
  }
  const isMany = knobs.length > MOST_UNSCREENED && entries.some(([key]) => !isNamed(key));
  const method = roster ? 'roster' : isMany ? 'screened' : undefined;
  const ofRoster = Math.max(MAX_GAMES.screened, Math.min(MAX_GAMES.roster, MAX_GAMES.perGroup * knobs.length));
  const unmoved = [...ranges].flatMap(([name, range]) => (range ? [] : name));
  return {
    knobs,
    method,
    unmoved: unmoved.length > 0 ? unmoved : undefined,
    maxGames: tune.max_games ?? (method === 'roster' ? ofRoster : MAX_GAMES[method ?? 'search']),
    place: source.place(['tune']),
  };
}
