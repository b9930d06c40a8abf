// `${env:NAME}` stands in an experiment for a value that must not be stored. Literal secrets are turned into such references.
import type { OptionValue, PlayerOptions } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { isPlainWord, isSecret, replaceSecrets } from './recognise.ts';
import { hideValues, inheritedSecrets } from './redact.ts';

/** With a second `$` before it, it is plain text. */
const REFERENCE = /(\$?)\$\{env:([A-Za-z_]\w*)\}/g;
/** Of the variables that literal secrets are moved to. */
const OWN_PREFIX = 'AUTOPLAY_SECRET_';

type Value = string | number | boolean;

/** The variables that an experiment names, by name. One that is not set has no value. */
export type Variables = ReadonlyMap<string, string | number | undefined>;

const referenceTo = (name: string): string => `\${env:${name}}`;

export const hasReference = (value: unknown): value is `${string}env:${string}` =>
  typeof value === 'string' && value.includes('${env:');

/** Gathers an experiment's variables. Their values reach a worker's thread, but no JSON, so no file and no queue. */
export class Vault extends Map<string, string | number | undefined> {
  /** The inherited secrets that a variable holds whole, which a shell may have written into a flag. */
  private readonly inherited = inheritedSecrets().filter(([name, value]) => process.env[name] === value);

  toJSON(): undefined {
    return undefined;
  }

  /** A player's options, as they are stored. */
  concealOptions(options: PlayerOptions): PlayerOptions {
    const entries = Object.entries(options).map(([name, value]) => [
      name,
      typeof value === 'object' ? value.map((item) => this.conceal(name, item, '')) : this.conceal(name, value, ''),
    ]);
    return Object.fromEntries(entries);
  }

  /** A process's `command` and `env`, as they are stored. */
  concealLaunch<Launch extends { command: string[]; env?: Record<string, string> }>(launch: Launch): Launch {
    const conceal = (name: string, value: string): string => String(this.conceal(name, value, 'GAME_'));
    const env = launch.env && Object.entries(launch.env).map(([name, value]) => [name, conceal(name, value)]);
    const command = launch.command.map((word, index) => {
      const [, flag, value] = /^(-[\w.-]+)=(.*)$/s.exec(word) ?? [];
      if (flag) return `${flag}=${conceal(flag, value)}`;
      const before = launch.command[index - 1] ?? '';
      return conceal(/^-(?!-no-)[\w.-]+$/.test(before) && !word.startsWith('--') ? before : '', word);
    });
    return { ...launch, command, ...(env && { env: Object.fromEntries(env) }) };
  }

  private conceal(name: string, value: Value, scope: string): Value {
    const hide = (key: string, secret: string | number): string =>
      hasReference(secret) ? secret : this.keep(scope + key.replace(/^-+/, ''), secret);
    let stored = value;
    if (typeof value !== 'boolean' && !hasReference(value) && isSecret(name, value)) stored = hide(name, value);
    else if (typeof value === 'string') stored = this.withoutKnown(replaceSecrets(value, hide));
    for (const [, escaped, variable] of String(stored).matchAll(REFERENCE)) {
      if (!escaped && !this.has(variable)) this.set(variable, process.env[variable]);
    }
    if (hasReference(stored)) hideValues(this);
    return stored;
  }

  /** A secret is one under any name, once it is known. */
  private withoutKnown(text: string): string {
    const own = [...this].filter(([name]) => name.startsWith(OWN_PREFIX));
    return [...own, ...this.inherited].reduce(
      (rest, [name, value]) =>
        typeof value === 'string' && !isPlainWord(value) ? rest.split(value).join(referenceTo(name)) : rest,
      text,
    );
  }

  /** The name depends on the secret's place alone, so it tells nothing of it, and a new key is no new experiment. */
  private keep(place: string, secret: string | number): string {
    const stem = OWN_PREFIX + place.replace(/\W/g, '_').toUpperCase();
    for (let count = 1; ; count++) {
      const name = count > 1 ? `${stem}_${count}` : stem;
      if (!this.has(name)) this.set(name, secret);
      if (this.get(name) === secret) return referenceTo(name);
    }
  }
}

/** Whether a player's option would be stored as anything but itself. */
export function holdsSecret(name: string, value: OptionValue): boolean {
  return String(new Vault().concealOptions({ [name]: value })[name]) !== String(value);
}

/** Only what the experiment names is read, so that a job from a queue cannot ask for a machine's other variables. */
function lookUp(name: string, variables: Variables): string | number | undefined {
  return variables.get(name) ?? (name.startsWith(OWN_PREFIX) ? process.env[name] : undefined);
}

function unsetError(name: string, variables: Variables): InputError {
  if (name.startsWith(OWN_PREFIX)) {
    return new InputError(
      `${referenceTo(name)} stands for a secret that was given as a literal value, and is not kept. Set the variable ${name} to it.`,
    );
  }
  return new InputError(
    variables.has(name)
      ? `${referenceTo(name)}: the variable ${name} is not set. Set it, and try again.`
      : `${referenceTo(name)} is not in the experiment file that this machine plays from, so it is not read. Add it there.`,
  );
}

/** Refuses to play while a variable is not set. */
export function checkVariables(variables?: Variables): void {
  variables?.forEach((value, name) => {
    if (value === undefined) throw unsetError(name, variables);
  });
}

/**
 * A value with its references filled in.
 * @param leniently Leaves those that have no value, for a machine that only hands matches out.
 */
export function filledIn(text: string, variables: Variables = new Map(), { leniently = false } = {}): string | number {
  const whole = variables.get(text.slice('${env:'.length, -1));
  if (typeof whole === 'number' && text.startsWith('${env:')) return whole;
  return text.replace(REFERENCE, (all, escaped: string, name: string) => {
    if (escaped) return all.slice(1);
    const value = lookUp(name, variables);
    if (value === undefined && !leniently) throw unsetError(name, variables);
    return String(value ?? all);
  });
}
