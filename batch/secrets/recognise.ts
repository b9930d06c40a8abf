// Which values are secrets, judged by the name that they stand under.

/** Matched against a name's letters alone, so that PGPASSWORD and -Dapi.key count. */
const CLEAR_NAME =
  /(?:api|access|secret|private|auth|licen[cs]e|signing|encryption)key|(?:api|access|auth|bearer|refresh)token(?!s)|(?:api|app|client)secret|passw(?:or)?d|passphrase|credential|authorization|(?:db|sql|smtp|redis|user)(?:pass|pwd)$/;
/** A last word that makes a name say something about a secret, as in password_file. */
const ABOUT_A_SECRET =
  /^(?:file|path|dir|env|var|name|id|url|header|length|count|limit|type|mode|ttl|stdin|required|helper|directory)$/;
const BOOLEAN = /^(?:true|false|yes|no|on|off|none|null|undefined|[01]|\**)$/i;

/** A game has tokens and secrets of its own, such as `token: battleship`. */
export const isPlainWord = (value: string): boolean => value.length < 8 || /^[A-Z]?[a-z]{1,11}$/.test(value);

/** Long, with letters and digits, and no path. */
export const looksGenerated = (value: string): boolean =>
  /^[\w+=-][\w+=./-]{15,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** Whether a value under this name is a secret. The less clear the name, the more the value must look like one. */
export function isSecret(name: string, value: string | number | boolean): boolean {
  const text = String(value);
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  const last = words.at(-1) ?? '';
  if (ABOUT_A_SECRET.test(last) || BOOLEAN.test(text)) return false;
  if (CLEAR_NAME.test(words.join(''))) return typeof value !== 'number' || /^\d{4,}$/.test(text);
  if (typeof value !== 'string') return false;
  if (/^(?:token|secret|auth)$/.test(last)) return !isPlainWord(text);
  return words.length > 1 && words.some((word) => /^(?:key|token|secret|pat|pass)$/.test(word)) && looksGenerated(text);
}

const URL_USER = /(?<=:\/\/)(?:([^\s:/@]{0,256}):)?([^\s/?]{1,1024})(?=@)/g;
/** `name=`, `"name": ` or `--name `, and any scheme, as in `Authorization: Bearer `. */
const NAME = /(?<![\w.-])(?:([\w.-]{1,64})\\?["']?[ \t]{0,8}[=:]|(--?\w[\w.-]{0,64})[ \t](?!-))[ \t]{0,8}/g;
const VALUE = /(\\?["']?(?:Bearer |Basic |token )?)((?<=")[^"\\\n]+|(?<=')[^'\n]+|[^\s"'\\&,;)\]}]+)/y;

/** Replaces the secrets inside a text: passwords in URLs, and values that follow a secret's name. */
export function replaceSecrets(text: string, replace: (name: string, value: string) => string): string {
  const withoutUrls = text.replace(URL_USER, (all, user: string | undefined, value: string) => {
    if (user !== undefined) return `${user}:${replace('password', value)}`;
    return looksGenerated(value) ? replace('token', value) : all;
  });
  let replaced = '';
  let done = 0;
  for (const { 0: lead, 1: key, 2: flag, index } of withoutUrls.matchAll(NAME)) {
    VALUE.lastIndex = index + lead.length;
    // The name is judged first, as reading every value of a long line would take quadratic time.
    if (index < done || !isSecret(key ?? flag, 'a0'.repeat(8))) continue;
    const value = VALUE.exec(withoutUrls)?.[2];
    if (value === undefined || !isSecret(key ?? flag, value)) continue;
    replaced += withoutUrls.slice(done, VALUE.lastIndex - value.length) + replace(key ?? flag, value);
    done = VALUE.lastIndex;
  }
  return replaced + withoutUrls.slice(done);
}
