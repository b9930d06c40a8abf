import { inEachStratum } from '../../analysis/judge-batch.ts';
import { type Ablation, analyseAblation } from '../../analysis/studies/ablate.ts';
import { counted } from '../../analysis/wording.ts';
import { formatAmount } from '../figures.ts';
import { rankedEffects } from './forest-plot.ts';

import { briefList, type ListedAnalysis, present, text } from './parts.ts';

const POINTS = { statistic: 'share', change: 'absolute' } as const;

function conclusionOf(all: readonly Ablation[], hasUnknown: boolean): string {
  const clear = all.filter((own) => own.clear).sort((a, b) => Math.abs(Number(b.value)) - Math.abs(Number(a.value)));
  if (clear.length === 0)
    return `None of ${counted(all.length, 'name')} is worth anything beyond luck${hasUnknown ? ', but capped games could hide one that is' : ''}. More seeds show smaller effects.`;
  const names = clear.map(({ name, value }) => `"${name}" (${formatAmount(POINTS, value, 2)})`);
  return `${clear.length} of ${counted(all.length, 'name')} ${clear.length === 1 ? 'matters' : 'matter'}: ${briefList(names)}.`;
}

export const ablate: ListedAnalysis = {
  analyse: inEachStratum(analyseAblation),
  beforeGates: true,
  section({ ablation, ablation_notes: notes = [] }) {
    if (!ablation) return undefined;
    const estimates = ablation.map((own) => ({ ...own, label: own.name }));
    const panel = { title: ablation[0].kind, note: 'Points gained by being allowed it', unit: POINTS, estimates };
    const legend =
      'Value = the points that a seat gains by being allowed it. What is called luck allows for the number of names.';
    return {
      id: 'study',
      title: 'Ablation',
      link: 'Ablation',
      blocks: present([rankedEffects([panel], ['kind', 'name', 'value']), text([legend, ...notes], 'quiet')]),
      conclusion: conclusionOf(ablation, notes.length > 0),
    };
  },
};
