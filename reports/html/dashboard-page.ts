import type { Dashboard, MatchLine, VariantView } from '../../analysis/dashboard/data.ts';
import type { BatchResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import { formatNumber, verdictSentence } from '../figures.ts';
import { rangeSentences } from '../study-wording.ts';
import { describeGame, errorSection, manualSection, provenanceSection, summarySection } from './batch-sections.ts';
import { baselineSection } from './differences.ts';
import { findingsSection } from './findings.ts';
import { gateCards } from './gate-cards.ts';
import { html, type Markup } from './markup.ts';
import { pack, packFilm } from './packing.ts';
import { banner, type Page, renderPage, type Section, view } from './page.ts';
import { facts, formatTime } from './parts.ts';
import { BLOCKS, type Film, type Payload } from './payload.ts';

const BYTES_FOR_REPLAYS = 1_500_000;
/** Late enough to show how the game went, and early enough that both sides are still there. */
const POSTER_MOMENT = 0.75;
const MOST_PLAYERS_NAMED = 4;

export interface EmbeddedReplay extends Film {
  line: MatchLine;
  why: string;
}

function describePlayers(players: readonly string[]): string {
  if (players.length <= MOST_PLAYERS_NAMED) return players.join(', ');
  return new Set(players).size === 1 ? `${players.length} × ${players[0]}` : counted(players.length, 'seat');
}

const isStudy = ({ effects, sweep }: BatchResult): boolean => effects !== undefined || sweep !== undefined;

/** A study's gates block nothing, so its headline counts the variants in which they hold. */
function studySentence({ gates }: BatchResult, variants: number): string {
  if (gates.length === 0) return `A study of ${counted(variants, 'variant')} on the same seeds.`;
  const missing = new Set(gates.filter(({ verdict }) => verdict !== 'pass').map(({ variant }) => variant));
  return `All gates hold in ${variants - missing.size || 'none'} of ${counted(variants, 'variant')}.`;
}

function batchBanner({ result, about }: Dashboard): Markup {
  const { batch, game, games, gates, verdict } = result;
  const isJudged = verdict !== 'pass' || gates.some(({ blocking }) => blocking);
  return banner(
    isJudged ? verdict : undefined,
    isJudged ? verdict : '',
    html`<strong>${batch}</strong><span>${describeGame(game)}</span><span>${formatTime(about.createdAt)}</span>${about.gitCommit && html`<code>${about.gitCommit.slice(0, 8)}</code>`}`,
    isJudged || !isStudy(result) ? verdictSentence(result) : studySentence(result, about.variants),
    facts(
      [
        [
          'Games',
          `${formatNumber(games.played)}${games.played < games.planned ? ` of ${formatNumber(games.planned)}` : ''}`,
        ],
        ['Capped', formatNumber(games.capped)],
        ['Errored', formatNumber(games.errored)],
        about.variants > 1
          ? ['Variants', formatNumber(about.variants)]
          : ['Players', about.players.some((name) => name !== 'unknown') && describePlayers(about.players)],
      ],
      'totals',
    ),
  );
}

function studySection({ effects, sweep, matrix }: BatchResult): Section | undefined {
  const study = (title: string, lead?: string): Section => ({
    id: 'study',
    title,
    link: title,
    lead,
    body: view('study'),
  });
  if (effects?.length)
    return study('Levers', 'An effect is on less off, over the same seeds. a*b is how much more a does when b is on.');
  if (sweep?.curves.length) return study('Sweep', rangeSentences(sweep).join(' '));
  return matrix && study('Matchups');
}

function chartSections({ variants, history, matches }: Dashboard, replays: number): Page['sections'] {
  const drawn = (id: string, title: string, isShown: boolean, lead?: string, link = title): Section | false =>
    isShown && { id, title, link, lead, body: view(id) };
  const any = (has: (variant: VariantView) => unknown[]): boolean =>
    variants.some((variant) => has(variant).length > 0);
  return [
    drawn('replays', 'Replays', replays > 0, 'Telling matches, played again and checked against their digests.'),
    drawn('outcomes', 'Outcomes', variants.length > 0, 'How long games last, how they end, and who wins them.'),
    drawn(
      'turns',
      'Over the turns',
      any(({ timelines }) => timelines.metrics),
      'Medians, and the middle half of games.',
      'Turns',
    ),
    drawn(
      'distributions',
      'Distributions',
      any(({ distributions }) => distributions),
      'One value per game.',
      '',
    ),
    drawn(
      'picks',
      'Pick rates',
      any(({ picks }) => picks),
      'How often each named event occurs at least once.',
      'Picks',
    ),
    drawn(
      'places',
      'Places',
      any(({ heatMaps }) => heatMaps),
      'Where events happen, over all games.',
    ),
    drawn('matches', 'Matches', matches.lines.length > 0, 'Open a row for its charts and events.'),
    drawn('history', 'History', history.length > 0, "Earlier batches of this experiment, judged by today's gates."),
  ];
}

/** The page of a batch. A job that played it, such as `tune`, may put its own banner and sections first. */
export function dashboardPage(
  dashboard: Dashboard,
  replays: readonly EmbeddedReplay[],
  more: Partial<Payload> = {},
): Page {
  const { stories, ...charted } = dashboard;
  const { result } = dashboard;
  const payload: Payload = {
    ...more,
    dashboard: charted,
    replays: replays.map(({ line, why, stills }) => ({
      line,
      why,
      poster: stills[Math.floor(stills.length * POSTER_MOMENT)].frame,
    })),
  };
  const films = replays.map((film) => [BLOCKS.film(film.line.id), packFilm(film, BYTES_FOR_REPLAYS / replays.length)]);
  return {
    title: `${result.batch}: ${result.verdict}`,
    top: batchBanner(dashboard),
    sections: [
      errorSection(result.errors, result.games.errored),
      studySection(result),
      dashboard.stages && {
        id: 'stages',
        title: 'Stages',
        link: 'Stages',
        lead: 'The campaign, in the order in which it is played.',
        body: view('stages'),
      },
      result.gates.length > 0 && {
        id: 'gates',
        title: 'Gates',
        link: 'Gates',
        lead: 'The dot is the value, the line its interval, and the shaded zone passes. Flip risk is the chance that fresh seeds give another verdict.',
        body: gateCards(result.gates, new Map(dashboard.about.groupings)),
      },
      manualSection(result),
      result.baseline && baselineSection(result.baseline),
      findingsSection(result.findings),
      ...chartSections(dashboard, replays.length),
      summarySection(result),
      provenanceSection(dashboard),
    ],
    blocks: { [BLOCKS.payload]: pack(payload), [BLOCKS.stories]: pack(stories), ...Object.fromEntries(films) },
  };
}

export function renderDashboard(dashboard: Dashboard, replays: readonly EmbeddedReplay[]): string {
  return renderPage(dashboardPage(dashboard, replays));
}
