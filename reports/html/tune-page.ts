import type { Dashboard } from '../../analysis/dashboard/data.ts';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { setBlock } from '../../batch/experiment/set-block.ts';
import { formatNumber } from '../figures.ts';
import { conflictSentences, tuneSentence } from '../tune-wording.ts';
import { errorSection } from './batch-sections.ts';
import { dashboardPage, type EmbeddedReplay } from './dashboard-page.ts';
import { html } from './markup.ts';
import { pack } from './packing.ts';
import { banner, type Page, renderPage, type Section, view } from './page.ts';
import { command, facts, notes } from './parts.ts';
import { BLOCKS, type Payload } from './payload.ts';

function valuesSection(result: TuneResult): Section | false {
  const { verdict, set, seeds } = result;
  return (
    verdict !== 'error' && {
      id: 'values',
      title: verdict === 'pass' ? 'What to set' : 'The nearest miss',
      link: 'Values',
      lead:
        seeds.confirmation &&
        `The gates and charts below are of these values, on the fresh seeds ${seeds.confirmation.join('..')}.`,
      body: html`<div class="card fault">${command(setBlock(set).join('\n'))}${notes([...conflictSentences(result), ...result.notes])}</div>`,
    }
  );
}

/** The search, and then the dashboard of the batch that confirmed it, if there is one. */
export function renderTune(tune: TuneResult, confirmed?: { dashboard: Dashboard; replays: EmbeddedReplay[] }): string {
  const { experiment, verdict, games, candidates, path, errors } = tune;
  const rest: Pick<Page, 'sections' | 'blocks'> = confirmed
    ? dashboardPage(confirmed.dashboard, confirmed.replays, { tune })
    : {
        sections: [errorSection(errors, errors.length)],
        blocks: { [BLOCKS.payload]: pack({ tune, replays: [] } satisfies Payload) },
      };
  const totals = facts(
    [
      ['Settings', formatNumber(candidates.length)],
      ['Games', `${formatNumber(games.played)} of ${formatNumber(games.budget)}`],
    ],
    'totals',
  );
  const search: Section = {
    id: 'search',
    title: "The tuner's path",
    link: 'Path',
    lead: 'Each round plays some settings on the same new seeds.',
    body: view('search'),
  };
  return renderPage({
    title: `Tuning ${experiment}: ${verdict}`,
    top: banner(verdict, verdict, html`<strong>${experiment}</strong><span>tuning</span>`, tuneSentence(tune), totals),
    sections: [valuesSection(tune), path.length > 0 && search, ...rest.sections],
    blocks: rest.blocks,
  });
}
