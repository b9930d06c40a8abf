import { likenessOf, quoted } from '../cells.ts';
import type { Tally } from '../summary.ts';

/** A column with more different values than this holds ids or prose, which no gate groups by. */
const MOST_KEPT = 1000;

/** A column's different texts, among which "Domination" beside "domination" is likely a slip. */
export class Spellings {
  private readonly places = new Map<string, string>();

  has(text: string): boolean {
    return this.places.has(text);
  }

  add(text: string, path: string, line: number): void {
    if (this.places.size < MOST_KEPT && !this.places.has(text)) this.places.set(text, `${path}:${line}`);
  }

  warnOfTwins(column: string, warnings: Tally): void {
    const firsts = new Map<string, string>();
    for (const [text, place] of this.places) {
      const twin = firsts.get(likenessOf(text));
      if (twin === undefined) firsts.set(likenessOf(text), text);
      else warnings.add(`${quoted(column)} has both ${quoted(twin)} and ${quoted(text)}, which count apart.`, place);
    }
  }
}
