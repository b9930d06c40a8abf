import type { TuneResult } from '../analysis/tune/results.ts';
import { counted } from '../analysis/wording.ts';

/** A search's verdict, in a sentence. */
export function tuneSentence({ verdict, knobs }: TuneResult): string {
  if (verdict === 'error') return 'A match crashed or hung, so no values were confirmed.';
  if (verdict === 'fail') return 'No setting was found that passes every gate.';
  if (verdict === 'inconclusive') return 'The best setting leaves a gate inconclusive on fresh seeds.';
  const changed = knobs.filter(({ from, to }) => from !== to).length;
  if (changed === 0) return 'The gates already hold, so nothing needs to change.';
  return `With ${counted(changed, 'knob')} changed, the gates hold on seeds that the search never saw.`;
}
