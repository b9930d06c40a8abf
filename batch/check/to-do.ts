// What an engine has to do to be played, as steps for somebody who is adding that to it.
import type { ProcessSettings } from '../games/processes/settings.ts';
import type { CheckKind, CheckResult, ToDo } from './results.ts';
import type { TestMatch } from './trials.ts';

function protocolSteps({ data, reuse }: ProcessSettings, { seed, turnLimit, players }: TestMatch): ToDo[] {
  const request = { seed, turn_limit: turnLimit, players: players.map(({ ai }) => ai), data_dir: data && '/tmp/copy' };
  return [
    {
      step: 'Read the request, which is one line of JSON on stdin, with at least these keys.',
      example: JSON.stringify(request),
    },
    {
      step: 'Play that match with no window and no input. After each turn, print a line with any numbers of each seat.',
      example: JSON.stringify({ type: 'turn', turn: 1, players: players.map(() => ({ gold: 3 })) }),
    },
    {
      step: `Print the outcome, flush stdout, and ${reuse ? 'wait for the next request' : 'exit with code 0'}.`,
      example: '{"type":"end","winners":[0],"reason":"knockout"}',
    },
  ];
}

/** The steps that an engine has not yet been seen to take. Empty once nothing is found, or only other faults are. */
export function toDoOf(
  settings: ProcessSettings,
  trial: TestMatch,
  hasFinished: boolean,
  checks: CheckResult['checks'],
): ToDo[] {
  const isOpen = (...kinds: CheckKind[]): boolean =>
    !hasFinished || checks.some(({ kind, verdict }) => kinds.includes(kind) && verdict === 'fail');
  const steps = [
    ...(hasFinished || settings.logs ? [] : protocolSteps(settings, trial)),
    isOpen('never-ends') && {
      step: 'End every match, at the latest after the turn turn_limit.',
      example: settings.logs ? undefined : '{"type":"end","capped":true}',
    },
    isOpen('nondeterminism', 'state-leak', 'ignored-seed') && {
      step: 'Draw all chance from the seed, and keep nothing from one match to the next.',
    },
    settings.data !== undefined &&
      isOpen('ignored-data') && { step: 'Load the data files from data_dir, which is a copy with the knobs set.' },
  ];
  return steps.filter((step) => step !== false);
}
