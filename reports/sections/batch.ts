import type { Dashboard } from '../../analysis/dashboard/data.ts';
import type { BatchResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Shard } from '../../batch/experiment/experiment.ts';
import { STRATUM_SEPARATOR } from '../../batch/experiment/strata.ts';
import type { Report, Section } from '../blocks.ts';
import * as ANALYSES from './analyses.ts';
import { baselineSection } from './baseline.ts';
import { chartSections, provenanceSection, stagesSection, withOmissions } from './dashboard.ts';
import { errorsSection } from './errors.ts';
import { findingsSection, manualChecksSection } from './findings.ts';
import { gatesSection } from './gates.ts';
import { batchHeadline, gameTotals } from './headline.ts';
import { importSection } from './import.ts';
import { type AnalysisSection, type ListedAnalysis, present, text } from './parts.ts';
import { summarySection } from './summary.ts';

const MOST_CONCLUSIONS = 4;

/** What only a page has. */
export interface Charted {
  dashboard: Dashboard;
  replays: readonly unknown[];
}

function stoppingNote({ until_decided: until, partial, games }: BatchResult): string | undefined {
  if (!until || partial || games.errored > 0) return undefined;
  const played = `${until.seeds.toLocaleString('en-US')} of at most ${counted(until.max_seeds, 'seed')}`;
  const outcome = until.decided ? `Decided after ${played}.` : `Still undecided after ${played}.`;
  return until.looks > 1 ? `${outcome} The intervals allow for ${until.looks} interim analyses.` : outcome;
}

/** An analysis's section, or where it was made in each of some variants, one for each. */
function sectionsOf(analysis: ListedAnalysis, result: BatchResult): AnalysisSection[] {
  const { studies = [], gates } = result;
  // What no variant has of its own belongs to the whole batch.
  const shared = Object.fromEntries(Object.entries(result).filter(([key]) => !studies.some((own) => key in own)));
  const whole = analysis.section(shared as BatchResult);
  if (whole) return [whole];
  return studies.flatMap(({ variant, ...own }, at) => {
    const inside = gates.filter((gate) =>
      `${gate.variant}${STRATUM_SEPARATOR}`.startsWith(variant + STRATUM_SEPARATOR),
    );
    const section = analysis.section({ ...(shared as BatchResult), ...own, gates: inside });
    if (!section) return [];
    const { id, title, link, conclusion } = section;
    return {
      ...section,
      ...(at === 0 ? { link } : { id: `${id}-${at + 1}`, link: undefined }),
      title: `${title} in ${variant}`,
      needsTitle: true,
      conclusion: conclusion && `[${variant}] ${conclusion}`,
    };
  });
}

function analysisSections(result: BatchResult, beforeGates?: true): AnalysisSection[] {
  const listed: ListedAnalysis[] = Object.values(ANALYSES);
  return listed.flatMap((one) => (one.beforeGates === beforeGates ? sectionsOf(one, result) : []));
}

function conclusionOf(sections: readonly AnalysisSection[]): string | undefined {
  const all = present(sections.map(({ conclusion }) => conclusion));
  const more =
    all.length > MOST_CONCLUSIONS
      ? [`${counted(all.length - MOST_CONCLUSIONS, 'more variant has its', 'more variants have their')} own section.`]
      : [];
  return [...all.slice(0, MOST_CONCLUSIONS), ...more].join(' ') || undefined;
}

/** All that is said of a judged batch. */
export function batchReport(result: BatchResult, charted?: Charted): Report {
  const { dashboard, replays = [] } = charted ?? {};
  const [before, after] = [analysisSections(result, true), analysisSections(result)];
  const analysed = [...before, ...after];
  // A page names only the seeds that it can open.
  const linked = dashboard?.result ?? result;
  const gates = gatesSection(linked.gates, {
    isShown: (gate) => analysed.some(({ shows }) => shows?.(gate)),
    groupings: new Map(dashboard?.about.groupings),
  });
  gates?.blocks.push(...present([text([stoppingNote(result)])]));
  return {
    headline: batchHeadline(result, conclusionOf(analysed), dashboard?.about),
    sections: present<Section>([
      importSection(result),
      errorsSection(result.error_groups, result.games.errored),
      ...before,
      dashboard && stagesSection(dashboard),
      gates,
      manualChecksSection(result),
      result.baseline && baselineSection(result.baseline),
      findingsSection(linked),
      ...after,
      ...(dashboard ? chartSections(dashboard, replays.length) : []),
      summarySection(result),
      dashboard && provenanceSection(dashboard),
    ])
      .filter(({ blocks }) => blocks.length > 0)
      .map((section) => (dashboard ? withOmissions(section, dashboard) : section)),
  };
}

export function shardReport({ batch, shard, games }: BatchResult & { shard?: Shard }): Report {
  return {
    headline: {
      subject: batch,
      about: [`shard ${shard?.index}/${shard?.count}`],
      totals: gameTotals(games),
      sentence: 'This shard is finished. No gate is judged until autoplay merge joins all of them.',
    },
    sections: [],
  };
}
