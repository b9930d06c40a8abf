/** HTML that is safe to put in a page. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": '#39' };

/** Text as HTML or XML spells it. Characters that neither allows, and those that reorder text, become U+FFFD. */
export function escapeText(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&${ENTITIES[character]};`)
    .replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

function spell(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(spell).join('');
  return content === false || content === null || content === undefined ? '' : escapeText(String(content));
}

/** A template in which every value is text, unless it is markup already. Attributes must be quoted. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.map((text, index) => text.replace(/\n\s+/g, '\n') + spell(values[index])).join(''));
}
