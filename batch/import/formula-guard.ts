/**
 * Text that a spreadsheet would run as a formula. Exported CSV puts an apostrophe before it, and import takes that
 * off again. Text with apostrophes before a formula gets one more, so that it too comes back as it was.
 */
export const FORMULA_PATTERN = String.raw`^'*[=+\-@\t\r]`;

const FORMULA = new RegExp(FORMULA_PATTERN);

export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text[0] === "'" && FORMULA.test(text) ? text.slice(1) : text;
}
