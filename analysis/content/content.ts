// The content table of a batch: as `autoplay content` asks for it, and as it comes with every verdict.
import { LIMITS } from '../../batch/experiment/limits.ts';
import { isNamed, poolOf, poolsOf, variantNames } from '../../batch/experiment/strata.ts';
import { drawsSettings } from '../../batch/experiment/study.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { type Finding, notingSample } from '../findings/finding.ts';
import { amount, outOf } from '../findings/phrases.ts';
import { standingOf } from '../findings/snowballing.ts';
import { groupBy } from '../group-by.ts';
import type { Analysis } from '../judge-batch.ts';
import type { Scope } from '../scope/scope.ts';
import { SeedSample } from '../seed-sample.ts';
import { counted } from '../wording.ts';
import { findDeadContent, findLeaningContent, leaningNames } from './findings.ts';
import { countEventsInPlay, type Holdings, hasTooManyNames, readCatalogue, readHoldings } from './holdings.ts';
import { findPairs, MOST_NAMES_PAIRED, PAIRS_SHOWN } from './pairs.ts';
import type { ContentResult } from './results.ts';
import { chooseKinds, estimateKind, type NameEstimate, notesOn, rowsOf, selectionOf } from './table.ts';

/** Beside a verdict, the table rests on no more than these, so that judging stays quick and in level memory. */
const MOST_GAMES = 100_000;
const MOST_EVENTS_IN_PLAY = 400_000;
const MOST_KINDS = 20;
/** In fewer games, a variant could show nothing that the whole batch does not. */
const LEAST_GAMES_OF_A_VARIANT = 30;

export interface ContentQuery {
  /** By default, the kinds that the game declares, or else all that have names. */
  kinds?: readonly string[];
  /** Other kinds of content to allow for. */
  adjust?: readonly string[];
  pairs?: boolean;
  /** By default, all the variants together. */
  variant?: string;
}

const everyGame = ({ size }: Holdings): number[] => Array.from({ length: size }, (_, game) => game);

function estimateKinds(
  holdings: Holdings,
  games: readonly number[],
  kinds: readonly string[],
  adjust?: readonly string[],
): NameEstimate[] {
  return kinds.flatMap((kind) => estimateKind(holdings, selectionOf(holdings, games, kind, adjust), kind));
}

function poolingNotes({ batch: { experiment } }: Scope): string[] {
  const { length } = poolsOf(experiment);
  return length > 1 ? [`The table pools ${length} variants. "autoplay content --variant NAME" shows one.`] : [];
}

/** Reads every game. */
export async function contentTable(
  scope: Scope,
  { kinds: asked, adjust = [], pairs, variant }: ContentQuery,
): Promise<ContentResult> {
  const { batch } = scope;
  const variants = variantNames(batch.experiment);
  if (variant !== undefined && !variants.includes(variant)) {
    throw new InputError(`--variant: ${batch.name} has no variant "${variant}". ${suggestName(variant, variants)}`);
  }
  const { all, usual } = await readCatalogue(scope);
  const kinds = [...new Set(asked ?? usual)];
  if (kinds.length === 0) {
    throw new InputError(
      `${batch.name} has no content. Have the game report it, as in event({ seat, kind: 'drawn', name }).`,
    );
  }
  const chosen = new Map([...chooseKinds(all, kinds, '--kind'), ...chooseKinds(all, adjust, '--adjust')]);
  const holdings = await readHoldings(scope, chosen, standingOf(scope, batch.experiment));
  const games = everyGame(holdings).filter(
    (game) =>
      variant === undefined ||
      isNamed(batch.experiment, variant, holdings.variants[holdings.games.variant.values[game]]),
  );
  const paired = (pairs ? kinds : []).map((kind) => {
    const { length } = chosen.get(kind) as string[];
    const found = findPairs(holdings, selectionOf(holdings, games, kind, adjust), length, kinds.length);
    const among = length > MOST_NAMES_PAIRED ? `, among its ${amount(MOST_NAMES_PAIRED)} commonest names` : '';
    const shown = found.tested > PAIRS_SHOWN ? ` These ${found.pairs.length} stand out most.` : '';
    return {
      ...found,
      note: `${counted(found.tested, 'pair')} of "${kind}" came often enough to test${among}.${shown}`,
    };
  });
  return {
    batch: batch.name,
    games: games.length,
    content: rowsOf(estimateKinds(holdings, games, kinds, adjust), games.length),
    pairs: paired.flatMap((own) => own.pairs),
    content_notes: [
      ...(batch.digest === null ? [`${batch.name} is partial.`] : []),
      ...(variant === undefined ? poolingNotes(scope) : []),
      ...notesOn(holdings, games, batch.experiment.recordEvery),
      ...paired.map(({ note }) => note),
    ],
  };
}

/** What leans in all the games, and then what leans only in one variant. The two halve the risk. */
function findInHoldings(
  scope: Scope,
  holdings: Holdings,
  kinds: readonly string[],
  pooled: readonly NameEstimate[],
): Finding[] {
  const pools = holdings.variants.map((variant) => poolOf(scope.batch.experiment, variant));
  const count = new Set(pools).size;
  if (count === 1) return findLeaningContent(leaningNames(pooled, 1));
  const everywhere = leaningNames(pooled, 1 / 2);
  const known = new Set(everywhere.map(({ kind, name }) => `${kind} ${name}`));
  const byVariant = groupBy(everyGame(holdings), (game) => pools[holdings.games.variant.values[game]]);
  const own = [...byVariant].flatMap(([variant, games]) => {
    const leaning =
      games.length < LEAST_GAMES_OF_A_VARIANT ? [] : leaningNames(estimateKinds(holdings, games, kinds), 1 / 2 / count);
    return findLeaningContent(
      leaning.filter(({ kind, name }) => !known.has(`${kind} ${name}`)),
      variant,
    );
  });
  return [...findLeaningContent(everywhere), ...own];
}

/** The table and the findings that come with a verdict. */
export const analyseContent: Analysis = async ({ scope }) => {
  const { batch } = scope;
  // These games are not the game as it stands, and the study itself gives causes.
  if (drawsSettings(batch.experiment)) return undefined;
  const { all, usual, seen } = await readCatalogue(scope);
  const { matches } = await scope.unknowns();
  const dead = findDeadContent(batch.game.content ?? {}, seen, matches);
  const fitting = usual.filter((kind) => !hasTooManyNames(all.get(kind) as string[]));
  const kinds = fitting.slice(0, MOST_KINDS);
  const leftOut = [
    ...usual
      .filter((kind) => !fitting.includes(kind))
      .map((kind) => `"${kind}" is left out, having over ${amount(LIMITS.contentNames)} names.`),
    ...(fitting.length > MOST_KINDS
      ? [`Only the first ${MOST_KINDS} of ${fitting.length} kinds are here. "autoplay content" shows all.`]
      : []),
  ];
  if (kinds.length === 0 || matches === 0)
    return { findings: dead, ...(leftOut.length > 0 && { content: [], content_notes: leftOut }) };

  const affordable = Math.min(MOST_GAMES, (matches * MOST_EVENTS_IN_PLAY) / (await countEventsInPlay(scope)));
  const most = Math.ceil(affordable / poolsOf(batch.experiment).length);
  const sample = matches > affordable ? await SeedSample.draw(scope, most) : undefined;
  const part = sample ? scope.within(sample.windowsOf(sample.ids(most))) : scope;
  const holdings = await readHoldings(part, chooseKinds(all, kinds, batch.name), standingOf(scope, batch.experiment));
  const games = everyGame(holdings);
  const estimates = estimateKinds(holdings, games, kinds);
  return {
    content: rowsOf(estimates, games.length),
    content_sample: sample && games.length,
    content_notes: [
      ...(sample
        ? [
            `This rests on a random sample of ${outOf(games.length, matches)}. "autoplay content" and gates read them all.`,
          ]
        : []),
      ...poolingNotes(scope),
      ...notesOn(holdings, games, batch.experiment.recordEvery),
      ...leftOut,
    ],
    findings: [
      ...findInHoldings(scope, holdings, kinds, estimates).map((finding) =>
        notingSample(finding, games.length, matches),
      ),
      ...dead,
    ],
  };
};
