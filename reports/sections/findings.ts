import type { FindingKind } from '../../analysis/findings/finding.ts';
import { groupBy } from '../../analysis/group-by.ts';
import type { BatchResult } from '../../analysis/results.ts';
import { POOL } from '../../batch/experiment/study.ts';
import type { NoteBlock, Section } from '../blocks.ts';
import { section, text } from './parts.ts';

const TOPICS: Readonly<Partial<Record<FindingKind, string>>> = {
  ineligible: 'Ineligible games',
  length_clusters: 'Two kinds of game',
  inert_knob: 'A knob did nothing',
  depends_on_players: 'Depends on the players',
  skill_irrelevant: 'Skill does not matter',
  skill_hurts: 'More search plays worse',
  skill_still_gains: 'Stronger play still gains',
  always_wins: 'Nearly always wins',
};
const MOST_OF_A_KIND = 6;
/** Each variant of a study tends to repeat the same findings, but for those that are about the variant itself. */
const MOST_REPEATED = 2;
const ABOUT_A_VARIANT: readonly FindingKind[] = ['leader_held_down', 'inert_knob'];

export function findingsSection({ findings, findings_sample }: BatchResult): Section | undefined {
  const showVariant = findings.some(({ variant = 'base' }) => variant !== 'base' && variant !== POOL);
  const blocks = [...groupBy(findings, ({ kind }) => kind)].map(([kind, alike]): NoteBlock => {
    const most = showVariant && !ABOUT_A_VARIANT.includes(kind) ? MOST_REPEATED : MOST_OF_A_KIND;
    const notes = alike.map(({ message, seeds, variant }, index) => ({
      text: message,
      seeds,
      variant,
      tag: showVariant ? variant : undefined,
      minor: index >= most,
    }));
    return { kind: 'note', topic: TOPICS[kind] ?? kind.replaceAll('_', ' '), notes };
  });
  return section({ id: 'findings', title: 'Findings', link: 'Findings' }, [
    ...blocks,
    text([findings_sample], 'quiet'),
  ]);
}

export function manualChecksSection({ manual_checks: checks = [] }: BatchResult): Section | undefined {
  return section(
    {
      id: 'manual-checks',
      title: 'Manual checks',
      lead: 'Numbers can refute a claim about fun, but not prove it. Only a playtest can answer these.',
    },
    checks.map(({ question }) => ({
      kind: 'note',
      topic: '',
      status: 'open',
      testCase: { name: question, message: 'open: only a playtest can answer this' },
      notes: [{ text: question }],
    })),
  );
}
