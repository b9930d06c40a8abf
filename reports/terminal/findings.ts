import type { Finding } from '../../analysis/findings/finding.ts';
import { type Style, wrap } from './style.ts';

/** Each variant of a study tends to repeat the same findings, so only the first few of a kind are spelled out. */
const MOST_OF_A_KIND = 2;
const ALWAYS_SPELLED_OUT: readonly Finding['kind'][] = ['leader_held_down', 'inert_knob'];
const MOST_ALWAYS_SPELLED_OUT = 6;

export function formatFindings(findings: readonly Finding[], showVariant: boolean, style: Style): string[] {
  const bullet = (text: string): string[] =>
    wrap(text, 2, style).map((line, index) => (index === 0 ? `•${line.slice(1)}` : line));
  const lines = [...new Set(findings.map(({ kind }) => kind))].flatMap((kind) => {
    const alike = findings.filter((finding) => finding.kind === kind);
    const most = !showVariant || ALWAYS_SPELLED_OUT.includes(kind) ? MOST_ALWAYS_SPELLED_OUT : MOST_OF_A_KIND;
    const shown = alike.slice(0, most).flatMap(({ message, seeds, variant }) => {
      const examples = seeds.length > 0 ? ` See ${seeds.length === 1 ? 'seed' : 'seeds'} ${seeds.join(', ')}.` : '';
      return bullet(`${showVariant && variant !== undefined ? `[${variant}] ` : ''}${message}${examples}`);
    });
    const more = alike.length - most;
    return more > 0 ? [...shown, style.colors.dim(`  … and ${more} more like this, in the report and --json.`)] : shown;
  });
  return lines.length > 0 ? [style.colors.dim('findings'), ...lines] : [];
}
