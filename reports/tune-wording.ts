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

export function conflictSentences({ conflicts }: TuneResult): string[] {
  return conflicts.map((gates) => {
    const names = new Intl.ListFormat('en-GB').format(gates.map((gate) => `"${gate}"`));
    return gates.length === 1
      ? `Out of reach: no setting in these ranges seems to meet ${names}. Widen a range, or tune another knob.`
      : `In conflict: ${names} can each be met, but no setting seems to meet them together.`;
  });
}
