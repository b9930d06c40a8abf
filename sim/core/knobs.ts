export type KnobValue = number | boolean;

/** Values by dotted name. */
export type KnobValues = Readonly<Record<string, KnobValue>>;

/** A number or boolean that an experiment may set. */
export interface Knob {
  readonly name: string;
  readonly default: KnobValue;
  readonly min?: number;
  readonly max?: number;
  /** The spacing of the values that are worth trying. */
  readonly step?: number;
  readonly integer?: boolean;
  readonly description?: string;
}

/** The values that a knob takes, in words: "a whole number from 1 to 10". */
export function describeRange(knob: Pick<Knob, 'default' | 'min' | 'max' | 'integer'>): string {
  if (typeof knob.default === 'boolean') return 'true or false';
  const kind = knob.integer ? 'a whole number' : 'a number';
  if (knob.min !== undefined && knob.max !== undefined) return `${kind} from ${knob.min} to ${knob.max}`;
  if (knob.min !== undefined) return `${kind} of at least ${knob.min}`;
  if (knob.max !== undefined) return `${kind} of at most ${knob.max}`;
  return kind;
}

export function isInRange(knob: Pick<Knob, 'default' | 'min' | 'max' | 'integer'>, value: unknown): value is KnobValue {
  if (typeof knob.default === 'boolean') return typeof value === 'boolean';
  if (typeof value !== 'number' || !Number.isFinite(value)) return false;
  if (knob.integer && !Number.isInteger(value)) return false;
  return value >= (knob.min ?? -Infinity) && value <= (knob.max ?? Infinity);
}

/** A pattern as a regular expression, in which `*` is any text and `{name}` is captured. */
export function patternOf(pattern: string): RegExp {
  const parts = pattern.split(/(\*|\{name\})/).map((part, at) => {
    if (at % 2 === 0) return part.replace(/[^\w]/g, (character) => (character < '\x80' ? `\\${character}` : character));
    return part === '*' ? '.*' : '(.+)';
  });
  return new RegExp(`^${parts.join('').replace(/(\.\*)+/g, '.*')}$`, 's');
}

/** Every knob's value: that of the last of the overrides to have it, or else its default. */
export function effectiveKnobs(knobs: readonly Knob[], ...overrides: (KnobValues | undefined)[]): KnobValues {
  // A screen makes one for every match, and spreading an object of a thousand keys is slow.
  const values = Object.fromEntries(knobs.map((knob) => [knob.name, knob.default]));
  return Object.freeze(Object.assign(values, ...overrides));
}

/** `derive`, run once for each variant, whose matches share one object of knobs. */
export function oncePerKnobs<Derived extends object>(
  derive: (knobs: KnobValues) => Derived,
): (knobs: KnobValues) => Derived {
  const known = new WeakMap<KnobValues, Derived>();
  return (knobs) => {
    const derived = known.get(knobs) ?? derive(knobs);
    known.set(knobs, derived);
    return derived;
  };
}
