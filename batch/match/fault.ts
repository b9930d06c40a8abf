import { join } from 'node:path';
import { SearchError } from '../../ai/search/search-error.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { messageOf } from '../run/run-error.ts';

const LONGEST_MESSAGE = 1000;
/** A line here means nothing to a user whose game called it wrongly. */
const HARNESS_CODE = [new URL('../../', import.meta.url).href, join('node_modules', 'piscina')];

/** `fatal` took its thread or process down. The rest are as `check` names them. */
export const FAULT_KINDS = [
  'crash',
  'fatal',
  'never-ends',
  'no-legal-action',
  'shallow-copy',
  'hidden-information',
] as const;

/** Why a match has no result. */
export interface MatchFault {
  kind: (typeof FAULT_KINDS)[number];
  message: string;
  /** The sentence of `message` that says how to fix it, if one does. */
  fix?: string;
  /** The end of what the game printed. */
  log?: string;
}

/** One of our own messages, whose last sentence is the fix. */
export function explainedFault(kind: MatchFault['kind'], message: string): MatchFault {
  return { kind, message, fix: /^.*\. ([A-Z].*)$/s.exec(message)?.[1] };
}

export function timeoutFault(seconds: number): MatchFault {
  const fix = 'Look for an endless loop or a promise that never settles, or raise match_timeout.';
  return explainedFault('never-ends', `The match was still running after ${seconds} s. ${fix}`);
}

export function exitFault(code: number | string): MatchFault {
  return explainedFault('fatal', `The game called process.exit(${code}). Return an outcome instead.`);
}

/** The first line of a stack that lies in the game's code, such as "game.ts:12". */
function throwSite(error: Error): string | undefined {
  const frames = error.stack?.split('\n').filter((line) => /^\s+at /.test(line) && !line.includes('node:')) ?? [];
  const frame = frames.find((line) => !HARNESS_CODE.some((place) => line.includes(place))) ?? frames[0];
  return /([^/\\( ]+:\d+):\d+\)?$/.exec(frame ?? '')?.[1];
}

/** The faults of rules and of processes say what kind they are. */
function kindOf({ kind }: InputError & { kind?: string }): MatchFault['kind'] {
  return kind === 'hang' ? 'never-ends' : (FAULT_KINDS.find((known) => known === kind) ?? 'crash');
}

/** The same fault, with a sentence on when it happened. */
export function inCircumstances(fault: MatchFault, circumstances: string): MatchFault {
  return { ...fault, message: `${fault.message.replace(/\.$/, '')}. ${circumstances}` };
}

/** What to store of something that a match threw. An error may carry the game's output as its `log`. */
export function faultOf(error: unknown, printed = ''): MatchFault {
  if (error instanceof SearchError) return inCircumstances(faultOf(error.cause, printed), error.circumstances);
  const message = messageOf(error).slice(0, LONGEST_MESSAGE);
  const ownLog = (error as { log?: unknown } | null | undefined)?.log;
  const log = (typeof ownLog === 'string' ? ownLog : printed) || undefined;
  if (error instanceof InputError) return { ...explainedFault(kindOf(error), message), log };
  if (!(error instanceof Error) || ownLog !== undefined) return { kind: 'crash', message, log };
  const site = throwSite(error);
  return { kind: 'crash', message: `${error.name}: ${message}${site ? ` (${site})` : ''}`, log };
}
