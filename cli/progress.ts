import { SingleBar } from 'cli-progress';
import type { Progress } from '../batch/play-batch.ts';

/** A progress bar on stderr. Without a terminal it shows nothing. */
export class ProgressBar {
  private bar?: SingleBar;

  readonly update = ({ finished, planned, errored }: Progress): void => {
    if (!process.stderr.isTTY) return;
    const payload = { errors: errored > 0 ? ` · ${errored} errored` : '' };
    if (!this.bar) {
      this.bar = new SingleBar({
        format: (_, { progress, value, total, eta }, { errors }) => {
          const filled = Math.round(progress * BAR_WIDTH);
          const left = value > 0 && Number.isFinite(eta) && eta > 0 ? ` · about ${duration(eta)} left` : '';
          return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${value}/${total} games${errors}${left}`;
        },
        clearOnComplete: true,
        etaBuffer: 200,
        linewrap: null,
      });
      this.bar.start(planned, finished, payload);
    }
    this.bar.setTotal(planned);
    this.bar.update(finished, payload);
  };

  stop(): void {
    this.bar?.stop();
  }
}

const BAR_WIDTH = 30;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
