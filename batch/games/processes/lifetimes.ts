import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Match, Outcome, RecordTurn } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { Conversation } from './conversation.ts';
import { Engine, type Launch } from './engine.ts';
import { Exchange, ProcessFault } from './exchange.ts';
import { temporaryFolder } from './guard.ts';
import { requestLine } from './messages.ts';
import { DATA_DIR, type LogSettings, OUT_DIR, PLACEHOLDERS } from './settings.ts';

/** Plays a match, given the copy of the data that has its values. */
export type Play = (match: Match, record: RecordTurn, dataDir?: string) => Promise<Outcome>;

/** Where each setting needs a process of its own, a worker keeps this many. */
const MOST_IDLE_ENGINES = 8;

const FILLED = new RegExp(`${PLACEHOLDERS.source}|\\{(data_dir)\\}`, 'g');

function filledIn(
  { command, cwd, env }: Launch,
  values: Readonly<Record<string, string | number | undefined>>,
): Launch {
  const fill = (text: string): string => text.replace(FILLED, (word) => String(values[word.slice(1, -1)] ?? word));
  const variables = Object.entries(env).map(([name, value]) => [name, fill(value)]);
  return { command: command.map(fill), cwd, env: Object.fromEntries(variables) };
}

export const mentions = ({ command, env }: Launch, placeholder: string): boolean =>
  [...command, ...Object.values(env)].some((text) => text.includes(placeholder));

async function withFolder(play: (folder: string) => Promise<Outcome>): Promise<Outcome> {
  const folder = temporaryFolder('request');
  try {
    return await play(folder.path);
  } finally {
    folder.remove();
  }
}

/** Plays each match in a new process. With `logs`, the match is what that writes to its own folder. */
export function processPerMatch(launch: Launch, failOn?: RegExp, logs?: LogSettings): Play {
  const wantsFiles = mentions(launch, '{request_file}') || mentions(launch, OUT_DIR);
  return (match, record, dataDir) => {
    const request = requestLine(match, dataDir);
    const play = async (folder: string): Promise<Outcome> => {
      const [requestFile, outDir] = [join(folder, 'request.json'), join(folder, 'out')];
      if (wantsFiles) {
        writeFileSync(requestFile, request);
        mkdirSync(outDir);
      }
      const values = {
        seed: match.seed,
        turn_limit: match.turnLimit,
        request_file: requestFile,
        out_dir: outDir,
        data_dir: dataDir,
      };
      const terms = { request, reuse: false, timeout: match.timeout };
      const conversation = new Conversation(match, record, failOn, logs === undefined);
      const outcome = await new Exchange(new Engine(filledIn(launch, values)), conversation, terms).play();
      if (!logs) return outcome;
      const { recordLogs } = await import('./logs.ts');
      return recordLogs(logs, outDir, match, record).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const keys = / --[a-z]/.test(error.message) ? ' Here those flags are keys under logs.' : '';
        throw new ProcessFault(error.message.replaceAll(outDir, OUT_DIR) + keys, conversation.log);
      });
    };
    return wantsFiles ? withFolder(play) : play('');
  };
}

/**
 * Plays match after match in one process, and starts another when that has ended or failed. One that is told its data
 * as it starts plays only the matches of that setting.
 */
export function reusedProcess(launch: Launch, failOn?: RegExp): Play {
  const idle: { engine: Engine; startedOn?: string }[] = [];
  const isBoundToData = mentions(launch, DATA_DIR);
  return async (match, record, dataDir) => {
    const startedOn = isBoundToData ? dataDir : undefined;
    const playOn = async (engine: Engine): Promise<Outcome> => {
      const terms = { request: requestLine(match, dataDir), reuse: true, timeout: match.timeout };
      const outcome = await new Exchange(engine, new Conversation(match, record, failOn), terms).play();
      idle.push({ engine, startedOn });
      return outcome;
    };
    const at = idle.findLastIndex((other) => other.startedOn === startedOn);
    const used = at < 0 ? undefined : idle.splice(at, 1)[0].engine;
    try {
      if (used?.isAlive) return await playOn(used);
    } catch (error) {
      // It was already on its way out after its last match, so it never began this one.
      if (!(error instanceof ProcessFault && error.kind === 'quiet-exit')) throw error;
    }
    while (idle[0]?.startedOn && (idle.length >= MOST_IDLE_ENGINES || !existsSync(idle[0].startedOn)))
      idle.shift()?.engine.kill();
    return playOn(new Engine(filledIn(launch, { data_dir: startedOn })));
  };
}
