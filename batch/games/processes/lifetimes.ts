import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game, Match, Outcome, RecordTurn } from '../../../sim/core/game.ts';
import { Conversation } from './conversation.ts';
import { Engine, type Launch } from './engine.ts';
import { Exchange, ProcessFault } from './exchange.ts';
import { guard } from './guard.ts';
import { requestLine } from './messages.ts';
import { PLACEHOLDERS } from './settings.ts';

function filledIn({ command, cwd, env }: Launch, values: Readonly<Record<string, string | number>>): Launch {
  const fill = (text: string): string => text.replace(PLACEHOLDERS, (_, name) => String(values[name]));
  const variables = Object.entries(env).map(([name, value]) => [name, fill(value)]);
  return { command: command.map(fill), cwd, env: Object.fromEntries(variables) };
}

async function withRequestFile(request: string, play: (path: string) => Promise<Outcome>): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), 'autoplay-request-'));
  const release = guard({ folder });
  try {
    const path = join(folder, 'request.json');
    writeFileSync(path, request);
    return await play(path);
  } finally {
    rmSync(folder, { recursive: true, force: true });
    release();
  }
}

/** Plays each match in a new process. */
export function processPerMatch(launch: Launch, failOn?: RegExp): Game['play'] {
  const wantsFile = [...launch.command, ...Object.values(launch.env)].some((text) => text.includes('{request_file}'));
  return (match, record) => {
    const request = requestLine(match);
    const play = (requestFile: string): Promise<Outcome> => {
      const values = { seed: match.seed, turn_limit: match.turnLimit, request_file: requestFile };
      const terms = { request, reuse: false, timeout: match.timeout };
      return new Exchange(new Engine(filledIn(launch, values)), new Conversation(match, record, failOn), terms).play();
    };
    return wantsFile ? withRequestFile(request, play) : play('');
  };
}

/** Plays match after match in one process, and starts another when that has ended or failed. */
export function reusedProcess(launch: Launch, failOn?: RegExp): Game['play'] {
  const idle: Engine[] = [];
  const playOn = async (engine: Engine, match: Match, record: RecordTurn): Promise<Outcome> => {
    const terms = { request: requestLine(match), reuse: true, timeout: match.timeout };
    const outcome = await new Exchange(engine, new Conversation(match, record, failOn), terms).play();
    idle.push(engine);
    return outcome;
  };
  return async (match, record) => {
    const used = idle.pop();
    try {
      if (used?.isAlive) return await playOn(used, match, record);
    } catch (error) {
      // It was already on its way out after its last match, so it never began this one.
      if (!(error instanceof ProcessFault && error.kind === 'quiet-exit')) throw error;
    }
    return playOn(new Engine(launch), match, record);
  };
}
