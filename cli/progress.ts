import { SingleBar } from 'cli-progress';
import { describeDuration, secondsFor } from '../batch/run/pace.ts';
import type { Progress } from '../batch/run/play-batch.ts';

const BAR_WIDTH = 30;
/** Lines in a log come ever less often, so that a night's run does not flood it, and a CI job never seems silent. */
const FIRST_LINE_MS = 15_000;
const LONGEST_SILENCE_MS = 300_000;

/** Describes the latest progress. The time left counts down between one match's end and the next. */
class Status {
  latest?: Progress;
  private changedAt = 0;

  update(progress: Progress): void {
    if (progress.finished !== this.latest?.finished) this.changedAt = performance.now();
    this.latest = progress;
  }

  toString(): string {
    const { finished, planned, errored, pace } = this.latest as Progress;
    const left = pace ? secondsFor(planned - finished, pace) - (performance.now() - this.changedAt) / 1000 : 0;
    return `${finished}/${planned} games${errored > 0 ? ` · ${errored} errored` : ''}${left > 0 ? ` · about ${describeDuration(left)} left` : ''}`;
  }
}

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

function progressBar(status: Status): ProgressDisplay {
  const bar = new SingleBar({
    format: (_, { progress }) => {
      const filled = Math.round(progress * BAR_WIDTH);
      return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${status}`;
    },
    clearOnComplete: true,
    // A notice clears its line.
    forceRedraw: true,
    linewrap: null,
  });
  return {
    update(progress) {
      status.update(progress);
      if (!bar.isActive) bar.start(progress.planned, progress.finished);
      bar.setTotal(progress.planned);
      bar.update(progress.finished);
    },
    stop: () => bar.stop(),
  };
}

/** On a timer, because a match may take longer than a CI system waits for a line. */
function progressLines(status: Status): ProgressDisplay {
  let timer: NodeJS.Timeout | undefined;
  const printAfter = (wait: number): void => {
    timer = setTimeout(() => {
      process.stderr.write(`${status}\n`);
      printAfter(Math.min(2 * wait, LONGEST_SILENCE_MS));
    }, wait);
  };
  return {
    update(progress) {
      if (!status.latest) printAfter(FIRST_LINE_MS);
      status.update(progress);
    },
    stop: () => clearTimeout(timer),
  };
}

/** Shows progress on stderr: a bar in a terminal, and else a line now and then. */
export const showProgress = (): ProgressDisplay => (process.stderr.isTTY ? progressBar : progressLines)(new Status());
