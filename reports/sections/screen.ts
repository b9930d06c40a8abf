import { groupBy } from '../../analysis/group-by.ts';
import { inEachStratum } from '../../analysis/judge-batch.ts';
import { analyseScreen, type ScreenedEffect } from '../../analysis/studies/screen.ts';
import { counted } from '../../analysis/wording.ts';
import { formatName } from '../figures.ts';
import type { Panel } from './forest-plot.ts';
import { rankedEffects } from './forest-plot.ts';

import { briefList, type ListedAnalysis, present, text } from './parts.ts';

function conclusionOf(all: readonly ScreenedEffect[]): string {
  const knobs = counted(new Set(all.map(({ knob }) => knob)).size, 'knob');
  const live = [...new Set(all.filter(({ clear }) => clear).map(({ knob }) => knob))];
  if (all.length === 0) return 'There is no gate or figure to screen for.';
  if (live.length === 0) return `None of ${knobs} moves a gate beyond luck. More seeds show smaller effects.`;
  return `${live.length} of ${knobs} ${live.length === 1 ? 'moves' : 'move'} a gate: ${briefList(live)}.`;
}

export function screeningPanels(effects: readonly ScreenedEffect[]): Panel[] {
  return [...groupBy(effects, ({ gate, group }) => formatName({ name: gate, group }))].map(([title, own]) => ({
    title,
    note: `Change in its ${own[0].statistic}`,
    unit: { statistic: own[0].statistic, change: 'absolute' },
    estimates: own.map((effect) => ({ ...effect, label: effect.knob })),
  }));
}

export const screen: ListedAnalysis = {
  analyse: inEachStratum(analyseScreen),
  beforeGates: true,
  section({ screening, screening_notes: notes = [] }) {
    if (!screening) return undefined;
    const legend = 'What is called luck allows for the number of knobs and gates.';
    return {
      id: 'study',
      title: 'Screening',
      link: 'Screening',
      blocks: present([
        screening.length > 0 && rankedEffects(screeningPanels(screening), ['gate', 'knob', 'effect']),
        text([`${notes[0]} ${legend}`, ...notes.slice(1)], 'quiet'),
      ]),
      conclusion: conclusionOf(screening),
    };
  },
};
