import { isObject, type JsonObject } from '../../../sim/core/data-files.ts';
import type { Match } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';

const PROTOCOL = 1;
const TYPES = ['turn', 'event', 'frame', 'end'] as const;

export type Message = JsonObject & { type: (typeof TYPES)[number] };

/** The one line that a process reads. `frames` is there only while somebody watches, and `banned` if anything is. */
export function requestLine(
  { seed, turnLimit, players, options, knobs, banned: bySeat, frame }: Match,
  dataDir?: string,
): string {
  const banned = bySeat.some((names) => names.length > 0) ? bySeat : undefined;
  const frames = frame ? true : undefined;
  return `${JSON.stringify({ protocol: PROTOCOL, seed, turn_limit: turnLimit, players, options, knobs, data_dir: dataDir, banned, frames })}\n`;
}

/** JSON has no NaN or infinity, but Python, Godot and printf write them. Strings are matched to be passed over. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\b(?:nan|inf|infinity)\b/gi;
const LOOKS_LIKE_MESSAGE = /["']type["']\s*:\s*["'](?:turn|event|frame|end)["']/;
const STARTS_LIKE_MESSAGE = /^\{\s*["'](?:type|turn|players|winners)\b/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseLeniently(text: string): unknown {
  const asOverflow = (token: string): string => (token.startsWith('"') ? token : '1e999');
  return parseJson(text) ?? parseJson(text.replace(STRING_OR_NON_FINITE, asOverflow));
}

/**
 * The message in a line of stdout, or undefined if the line belongs in the log.
 * A damaged message is refused, because to log it would lose a turn without a sign.
 */
export function parseMessage(line: string): Message | undefined {
  const text = line.trim();
  const value = text.startsWith('{') ? parseLeniently(text) : undefined;
  if (!isObject(value)) {
    if (!LOOKS_LIKE_MESSAGE.test(text) && !STARTS_LIKE_MESSAGE.test(text)) return undefined;
    throw new InputError(
      `the process printed a broken message: ${showValue(text)}. Print each message as valid JSON, whole and alone on one line, and print anything that quotes one to stderr.`,
    );
  }
  const type = TYPES.find((known) => known === String(value.type).trim().toLowerCase());
  if (!type) {
    const carriesResults = (Array.isArray(value.players) && 'turn' in value) || Array.isArray(value.winners);
    if (!carriesResults) return undefined;
    throw new InputError(
      `the process printed ${showValue(value)}, whose type is ${showValue(value.type)}. Give it the type "turn" or "end", or print it to stderr.`,
    );
  }
  if (text.includes('\uFFFD'))
    throw new InputError(
      `the process printed ${showValue(text)}, which is not UTF-8. Print UTF-8, with any U+FFFD escaped.`,
    );
  return { ...value, type };
}
