import { plain } from '../terminal/style.ts';

/** Users' text within a line, in which nothing is markup, a link, a mention, an emoji or maths. */
export function inline(words: string): string {
  return plain(words)
    .replace(/[\\`*[\]|~$!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] as string)
    .replace(/[@#](?=\w)|:(?=\/\/|[\w+-]+:)|www(?=\.)/gi, '$&&#8203;');
}

/** The same at the start of a line, where it could also begin a heading or a list. */
export function text(words: string): string {
  return inline(words).replace(/^(\s*\d*)([#+=-]|(?<=\d)[.)](?=\s))/, '$1\\$2');
}

/** A fenced block that its content cannot close. */
export function codeBlock(content: string): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [
    `${fence}text`,
    ...content
      .trimEnd()
      .split(/\r\n?|\n/)
      .map(plain),
    fence,
  ].join('\n');
}

export function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** Blocks with a blank line between them. Empty ones are left out. */
export function document(blocks: readonly (string | false | undefined)[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
