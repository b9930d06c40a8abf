import type { About } from '../../analysis/dashboard/data.ts';
import { groupBy } from '../../analysis/group-by.ts';
import type { BatchResult, GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Headline, Total } from '../blocks.ts';
import { formatName, formatNumber, formatTime } from '../figures.ts';
import { worstFirst } from './gates.ts';
import { briefList, describeGame, present } from './parts.ts';

const MOST_PLAYERS_NAMED = 4;

/** Names some results, with their variants where a gate has several `among` all. */
export function nameGates(results: readonly GateResult[], among = results): string {
  const names = [...groupBy(results, ({ name }) => name).values()].map((own) => {
    const [worst] = worstFirst(own);
    const variants = new Set(own.map(({ variant }) => variant)).size;
    const showVariant = among.some(({ name, variant }) => name === worst.name && variant !== worst.variant);
    if (own.length === 1) return `"${formatName(worst)}"${showVariant ? ` in ${worst.variant}` : ''}`;
    if (worst.offenders && variants === 1)
      return `"${worst.name}" on ${briefList(own.map(({ group }) => String(group)))}`;
    const noun = variants === own.length ? 'variant' : variants === 1 ? 'group' : 'case';
    return `"${worst.name}" in ${counted(own.length, noun)}`;
  });
  return briefList(names, 'other gate');
}

function verdictSentence({ gates, games, partial }: BatchResult): string | undefined {
  if (games.errored > 0) {
    return `${formatNumber(games.errored)} of ${counted(games.planned, 'match', 'matches')} crashed or hung.`;
  }
  const blocking = gates.filter((gate) => gate.blocking);
  const [failed, undecided] = ['fail', 'inconclusive'].map((verdict) =>
    blocking.filter((gate) => gate.verdict === verdict),
  );
  const ofAll = `of ${counted(blocking.length, blocking.length < gates.length ? 'blocking gate' : 'gate')}`;
  const isUndecided = `${undecided.length === 1 ? 'is' : 'are'} inconclusive`;
  const named = (some: GateResult[]): string => nameGates(some, gates);
  if (failed.length > 0) {
    const others = undecided.length > 0 ? ` ${undecided.length} more ${isUndecided}.` : '';
    return `${failed.length} ${ofAll} failed: ${named(failed)}.${others}`;
  }
  if (partial)
    return `The batch is partial: ${formatNumber(games.played)} of ${counted(games.planned, 'game')} were played.`;
  if (undecided.length > 0)
    return `No gate failed, but ${undecided.length} ${ofAll} ${isUndecided}: ${named(undecided)}.`;
  return blocking.length > 0 ? `${blocking.length} ${ofAll} passed.` : undefined;
}

function describePlayers(players: readonly string[]): string {
  if (players.length <= MOST_PLAYERS_NAMED) return players.join(', ');
  return new Set(players).size === 1 ? `${players.length} × ${players[0]}` : counted(players.length, 'seat');
}

/** Only under `--cache`, where even none is worth saying. */
export const cachedTotal = (cached?: number): Total[] =>
  cached === undefined
    ? []
    : [{ term: 'Cached', value: formatNumber(cached), phrase: `${formatNumber(cached)} cached` }];

export function gameTotals({ played, planned, capped, errored, cached }: BatchResult['games']): Total[] {
  const count = (term: string, value: number): Total => ({
    term,
    value: formatNumber(value),
    phrase: value > 0 ? `${formatNumber(value)} ${term.toLowerCase()}` : undefined,
  });
  const part = played < planned ? `${formatNumber(played)} of ` : '';
  return [
    { term: 'Games', value: part + formatNumber(planned), phrase: part + counted(planned, 'game') },
    count('Capped', capped),
    count('Errored', errored),
    ...cachedTotal(cached),
  ];
}

function castOf({ variants, players }: About): Total | false {
  if (variants > 1) return { term: 'Variants', value: formatNumber(variants) };
  return players.some((name) => name !== 'unknown') && { term: 'Players', value: describePlayers(players) };
}

export const seriesOf = ({ batch }: BatchResult): string => batch.replace(/-\d+$/, '');

/** @param conclusion What a study found, which is all there is to say when no gate is blocking. */
export function batchHeadline(result: BatchResult, conclusion?: string, about?: About): Headline {
  const { batch, game, games, digest, gates, partial, saved_baseline: saved } = result;
  const judged = verdictSentence(result);
  const cause = gates.length === 0 ? 'There are no gates' : 'No gate is blocking';
  const unjudged =
    conclusion && gates.length > 0 && !result.matrix
      ? 'Nothing was judged: in this study, only a gate that names a variant sets the exit code.'
      : `${cause}, so nothing was judged.`;
  const sentence = judged ?? conclusion ?? unjudged;
  const warnings = result.import_remarks?.warnings.length ?? 0;
  return {
    subject: batch,
    series: seriesOf(result),
    about: present([
      describeGame(game),
      digest === null ? 'partial' : `digest ${digest.slice(0, 12)}`,
      about && formatTime(about.createdAt),
      about?.gitCommit && `commit ${about.gitCommit.slice(0, 8)}`,
    ]),
    totals: present([...gameTotals(games), about && castOf(about)]),
    verdict: judged ? result.verdict : 'none',
    sentence,
    notes: present([
      judged ? conclusion : conclusion && unjudged,
      warnings > 0 && `The import gave ${counted(warnings, 'warning')}.`,
      saved === null && 'No baseline was saved: it takes a whole batch with no crash.',
    ]),
    reservations: present([
      partial && { name: 'every match is played', message: 'inconclusive: the batch is partial' },
      !judged && { name: 'a blocking gate is judged', message: unjudged },
    ]),
    files: [
      ['Baseline', saved ?? undefined],
      ['Report', result.report],
    ],
  };
}
