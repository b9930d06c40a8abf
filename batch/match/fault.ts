import { InputError } from '../../sim/core/input-error.ts';
import { messageOf } from '../run-error.ts';
import type { MatchFault } from './results.ts';

const LONGEST_MESSAGE = 1000;

/** The first line of a stack that lies in the game's code, such as "game.ts:12". */
function throwSite(error: Error): string | undefined {
  const frames = error.stack?.split('\n').filter((line) => /^\s+at /.test(line) && !line.includes('node:')) ?? [];
  return /([^/\\( ]+:\d+):\d+\)?$/.exec(frames[0] ?? '')?.[1];
}

/** What to store of something that a match threw. An error may carry the game's output as its `log`. */
export function faultOf(error: unknown, printed = ''): MatchFault {
  const message = messageOf(error).slice(0, LONGEST_MESSAGE);
  const ownLog = (error as { log?: unknown } | null | undefined)?.log;
  const log = (typeof ownLog === 'string' ? ownLog : printed) || undefined;
  if (!(error instanceof Error) || error instanceof InputError || ownLog !== undefined) return { message, log };
  const site = throwSite(error);
  return { message: `${error.name}: ${message}${site ? ` (${site})` : ''}`, log };
}
