import type { BatchResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Shard } from '../../batch/experiment/experiment.ts';
import { plain, type Style } from './style.ts';

export function formatShard({ batch, shard, games }: BatchResult & { shard?: Shard }, { colors }: Style): string {
  const played = `${games.played.toLocaleString('en-US')} of ${counted(games.planned, 'game')}`;
  return [
    [colors.bold(plain(batch)), `shard ${shard?.index}/${shard?.count}`, played].join(colors.dim(' · ')),
    'This shard is finished. No gate is judged until autoplay merge joins all of them.',
  ].join('\n');
}
