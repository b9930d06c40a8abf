import type { DryRunResult } from '../../analysis/dry-run-result.ts';
import { counted } from '../../analysis/wording.ts';
import { describeDuration } from '../../batch/run/pace.ts';
import type { Report } from '../blocks.ts';
import { formatNumber } from '../figures.ts';
import { describeGame, present } from './parts.ts';

function cacheNote({ planned, cached, resumed = 0, to_play: toPlay }: DryRunResult['games']): string | undefined {
  if (cached === 0) return undefined;
  const sample = toPlay - (planned - resumed - cached);
  return toPlay === planned - resumed
    ? `The store already holds ${formatNumber(cached)} of them. Pass --cache to take them.`
    : `${formatNumber(cached)} would come from the store, and ${formatNumber(sample)} of those be played again as a test.`;
}

function timingNote(timing: DryRunResult['timing']): string {
  if (!timing) return 'No match like these has been timed yet. For an estimate, first run the file with --seeds 1.';
  const { match_seconds: seconds } = timing;
  const each = seconds < 1 ? `${formatNumber(1000 * seconds)} ms` : `${formatNumber(seconds)} s`;
  return `A match took ${each} in the last batch like this one.`;
}

export function dryRunReport(result: DryRunResult): Report {
  const { experiment, game, games, seconds, seconds_at_most: longest, timing, notes } = result;
  const taking = (time?: number | null): string =>
    typeof time === 'number' ? `, in about ${describeDuration(time)}` : '';
  const total = (term: string, count: number, phrase: string) => ({ term, value: formatNumber(count), phrase });
  return {
    headline: {
      subject: experiment,
      about: [describeGame(game), 'dry run'],
      totals: [
        total('Games', games.planned, counted(games.planned, 'game')),
        total('Cached', games.cached, `${formatNumber(games.cached)} cached`),
      ],
      sentence: `It would play ${counted(games.to_play, 'match', 'matches')}${taking(seconds)}${timing ? ` on ${counted(timing.workers, 'worker')}` : ''}.`,
      notes: present([
        games.at_most && `If no gate is decided, that becomes ${formatNumber(games.at_most)}${taking(longest)}.`,
        games.resumed && `The unfinished batch has ${formatNumber(games.resumed)} already.`,
        cacheNote(games),
        timingNote(timing),
        ...notes,
      ]),
    },
    sections: [],
  };
}
