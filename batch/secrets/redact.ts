// Stars secrets out of what a game prints and records. Each thread knows the inherited ones, and those of its games.
import { isPlainWord, isSecret, looksGenerated, replaceSecrets } from './recognise.ts';

const STARS = '***';
/** Anything shorter would star out ordinary words and numbers. */
const SHORTEST = 4;
/** So much of a secret, left where a text was cut, is hidden too. */
const SHORTEST_PIECE = 6;

let inherited = { environment: '', secrets: [] as [name: string, value: string][] };

/** The secrets in this process's environment, each with its variable's name. A variable may hold one in a URL. */
export function inheritedSecrets(): [name: string, value: string][] {
  const environment = JSON.stringify(process.env);
  if (environment === inherited.environment) return inherited.secrets;
  const secrets = Object.entries(process.env).flatMap(([name, value = '']) => {
    const found: [string, string][] = isSecret(name, value) ? [[name, value]] : [];
    replaceSecrets(value, (_, part) => {
      found.push([name, part]);
      return part;
    });
    return found;
  });
  inherited = { environment, secrets };
  return secrets;
}

/** How a value may be spelt in a log. */
function spellings(value: string): string[] {
  const lines = value.split(/\r?\n/).filter((line) => line.length >= 16);
  const escaped = JSON.stringify(value).slice(1, -1);
  const inUrl = new URLSearchParams({ v: value }).toString().slice(2);
  return [value, value.trim(), escaped, inUrl, ...lines].filter(({ length }) => length >= SHORTEST);
}

const seen = new Set<string>();
/** Both are longest first, since one may hold another. */
let inLogs: string[] = [];
let inRecords: string[] = [];

function learn(name: string, value: string, isSurelySecret: boolean): void {
  if (seen.has(`${name}=${value}`)) return;
  seen.add(`${name}=${value}`);
  const joined = (known: string[]): string[] =>
    [...new Set([...known, ...spellings(value)])].sort((a, b) => b.length - a.length);
  inLogs = joined(inLogs);
  // A record decides gates, so only what cannot be a word or number of the game's is taken out of it.
  if (isSurelySecret && !isPlainWord(value) && Number.isNaN(Number(value))) inRecords = joined(inRecords);
}

/** From now on, this thread hides its inherited secrets, and the values of these variables. */
export function hideValues(variables: ReadonlyMap<string, string | number | undefined> = new Map()): void {
  for (const [name, value] of inheritedSecrets()) learn(name, value, true);
  for (const [name, given] of variables) {
    const value = String(given ?? '');
    learn(name, value, /SECRET/.test(name) || isSecret(name, value) || looksGenerated(value));
  }
}

const isWordAt = (text: string, at: number): boolean => /\w/.test(text.charAt(at));

/** Hides a plain word where it stands alone, and what a cut has left of any other value: its start, or its end. */
function withoutPieces(text: string, value: string): string {
  const isWord = isPlainWord(value);
  const start = isWord ? value : value.slice(0, SHORTEST_PIECE);
  let done = isWord ? 0 : value.length - 1;
  while (done > 0 && !(done >= SHORTEST_PIECE && text.startsWith(value.slice(-done)))) done--;
  let rest = done > 0 ? STARS : '';
  for (let at = text.indexOf(start, done); at >= 0; at = text.indexOf(start, Math.max(at + 1, done))) {
    let end = at;
    while (end < text.length && text[end] === value[end - at]) end++;
    if (isWordAt(text, at - 1) || isWordAt(text, end)) continue;
    rest += text.slice(done, at) + STARS;
    done = end;
  }
  return rest + text.slice(done);
}

/** One of our own messages, without the value of any known secret or variable. */
export function withoutKnownSecrets(text: string): string {
  hideValues();
  // Whole ones go first, since two secrets may begin alike.
  const rest = inLogs.reduce((left, value) => (isPlainWord(value) ? left : left.replaceAll(value, STARS)), text);
  return inLogs.reduce(withoutPieces, rest);
}

/** A game's or a user's text, also without any value that stands under a secret's name in it. */
export function redact(text: string): string {
  return replaceSecrets(withoutKnownSecrets(text), (_, value) => (value.startsWith('${env:') ? value : STARS));
}

/** A stored command. Only its --players can hold a secret, and the rest must still run. */
export function redactCommand(command: string): string {
  return command.replace(/(?<=--players[ =])'.*?'(?= |$)|'--players=.*?'(?= |$)/gs, redact);
}

/** A label, an event's name or a frame, without the secrets that a game has copied into it. */
export function redactRecorded(text: string): string {
  if (inRecords.length === 0) return text;
  let rest = text;
  for (const value of inRecords) if (rest.length >= value.length) rest = rest.replaceAll(value, STARS);
  return rest;
}

export function redactedFault<Fault extends { message: string; fix?: string; log?: string | null }>(
  fault: Fault,
): Fault {
  const { message, fix, log } = fault;
  return { ...fault, message: redact(message), ...(fix && { fix: redact(fix) }), log: log && redact(log) };
}
