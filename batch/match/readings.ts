import { InputError } from '../../sim/core/input-error.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { LIMITS } from '../limits.ts';
import { foldCase } from './names.ts';

/** A recorded value as it is stored: text, or a number in which NaN means missing. */
export function storedValue(name: string, value: unknown): number | string {
  // Adding zero turns -0 into 0, which would otherwise change a digest.
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : Number.NaN;
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean' || typeof value === 'bigint') return Number(value);
  if (value === null || value === undefined) return Number.NaN;
  throw new InputError(
    `the metric "${name}" is ${showValue(value)}. Record a number, a switch or text under each name.`,
  );
}

/** The names that one match has used, each checked once. */
export class NameRegister {
  private readonly spellings = new Map<string, string>();

  constructor(private readonly problemOf: (name: string) => string | undefined) {}

  admit(name: string): void {
    const problem = this.problemOf(name);
    if (problem) throw new InputError(problem);
    const folded = foldCase(name);
    const twin = this.spellings.get(folded) ?? name;
    if (twin !== name)
      throw new InputError(`"${twin}" and "${name}" differ only in case, which SQL ignores. Rename one.`);
    this.spellings.set(folded, name);
    if (this.spellings.size > LIMITS.metricsPerGame) {
      throw new InputError(`the game records more than ${LIMITS.metricsPerGame} metrics, which is the limit.`);
    }
  }
}
