import type { Trace } from '../match/trace.ts';
import { type Fault, faultsOf } from './results.ts';

/** What no audited match ever redrew, though it is secret. */
function neverRedrawn(traces: readonly Trace[]): Fault | undefined {
  const notes = traces.flatMap(({ audit = [] }) => audit.filter((note) => note.kind === 'redrawn'));
  const withheld = notes.flatMap((note) => note.withheld);
  const redrawn = new Set(withheld.flatMap(([path, isRedrawn]) => (isRedrawn ? [path] : [])));
  const [seen] = withheld.find(([path]) => !redrawn.has(path)) ?? [];
  if (seen !== undefined) {
    return {
      kind: 'hidden-information',
      message: `playerView hides ${seen}, but search sees it, because it is never redrawn.`,
      mend: 'List its array in hidden(), or redraw it in determinize().',
    };
  }
  if (notes.length === 0 || notes.some(({ anything }) => anything)) return undefined;
  return {
    kind: 'hidden-information',
    message: `in ${notes.length} matches, redrawing the declared secrets never changed the state, so search sees all of it.`,
    mend: 'In hidden(), list every array that an unseen item could be in, such as the undealt cards. If all is open, write hidden: false.',
  };
}

/** What the audits of some matches found, each with the index of the match that shows it, if one does. */
export function secretsFaults(traces: readonly Trace[]): [Fault, number | undefined][] {
  const faults: [Fault, number | undefined][] = [];
  for (const [index, trace] of traces.entries()) {
    for (const note of trace.audit ?? []) {
      if (note.kind === 'redrawn') continue;
      const { fix, ...fault } = note;
      faults.push([{ ...fault, mend: fix }, index]);
    }
    // An audit is slower than the match, so running out of time is no fault of the game's.
    if (trace.fault?.kind !== 'never-ends') for (const fault of faultsOf(trace)) faults.push([fault, index]);
  }
  const unredrawn = neverRedrawn(traces);
  return unredrawn ? [...faults, [unredrawn, undefined]] : faults;
}
