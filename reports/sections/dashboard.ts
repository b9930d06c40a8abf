import type { Dashboard, VariantView } from '../../analysis/dashboard/data.ts';
import type { FactsBlock, Section } from '../blocks.ts';
import { formatTime } from '../figures.ts';
import { describeGame, present, section } from './parts.ts';

// The sections that only a page has, since they need more of the store than a result holds.

function view(id: string, title: string, lead: string, link = title): Section {
  return { id, title, link, lead, blocks: [{ kind: 'chart', chart: { type: 'view', name: id }, tables: [] }] };
}

export function stagesSection({ stages }: Dashboard): Section | undefined {
  return stages && view('stages', 'Stages', 'The campaign, in the order in which it is played.');
}

export function chartSections({ variants, history, matches }: Dashboard, replays: number): Section[] {
  const any = (has: (variant: VariantView) => unknown[]): boolean =>
    variants.some((variant) => has(variant).length > 0);
  return present([
    replays > 0 && view('replays', 'Replays', 'Notable matches, played again and checked against their digests.'),
    variants.length > 0 && view('outcomes', 'Outcomes', 'How long games last, how they end, and who wins them.'),
    any(({ timelines }) => timelines.metrics) &&
      view('turns', 'Over the turns', 'Medians, and the middle half of games.', 'Turns'),
    any(({ distributions }) => distributions) && view('distributions', 'Distributions', 'One value per game.', ''),
    any(({ heatMaps }) => heatMaps) && view('places', 'Places', 'Where events happen, over all games.'),
    matches.lines.length > 0 && view('matches', 'Matches', 'Open a row for its charts and events.'),
    history.length > 0 && view('history', 'History', "Earlier batches of this experiment, judged by today's gates."),
  ]);
}

/** A section with what it leaves out. */
export function withOmissions(own: Section, { omissions }: Dashboard): Section {
  const texts = omissions.flatMap(({ sections, text }) => (sections.some((name) => name === own.id) ? [text] : []));
  return { ...own, omissions: texts };
}

export function provenanceSection({ about, result, omissions }: Dashboard): Section | undefined {
  const sampling = omissions.map(({ text }) => text);
  const knobs = Object.entries(about.set).map(([knob, value]) => `${knob} = ${value}`);
  const facts = present<FactsBlock['facts'][number]>([
    ['game', describeGame(result.game)],
    ['played', formatTime(about.createdAt)],
    about.gitCommit && ['commit', `${about.gitCommit.slice(0, 12)}${about.gitDirty ? ' with changes' : ''}`],
    ['harness', `autoplay ${about.harnessVersion} on Node ${about.nodeVersion}`],
    ['seeds', `${about.seeds}${about.rotateSeats ? ', seats rotated' : ''}`],
    ['turn limit', String(about.turnLimit ?? 'not known')],
    ['batch digest', result.digest ?? 'none yet: the batch is partial'],
    about.dataDigest && ['data digest', about.dataDigest.slice(0, 32)],
  ]);
  return section({ id: 'provenance', title: 'Provenance', link: 'Provenance' }, [
    about.command && { kind: 'code', title: 'To repeat this batch', code: about.command },
    { kind: 'facts', facts },
    knobs.length > 0 && { kind: 'code', title: 'Knobs set', code: knobs.join('\n') },
    sampling.length > 0 && {
      kind: 'text',
      id: 'sampling',
      title: 'What this page samples',
      paragraphs: [...sampling, 'Gates and their intervals always use every game.'],
      tone: 'quiet',
    },
  ]);
}
