import type { KnobValues } from '../../sim/core/knobs.ts';

/** A key as YAML needs it written. */
export function yamlKey(name: string): string {
  const isPlain = /^[a-z_][\w.-]*$/i.test(name) && !/^(true|false|null)$/i.test(name);
  return isPlain ? name : JSON.stringify(name);
}

/** A line for each knob, as they stand under `set:`. */
export function settingLines(set: KnobValues): string[] {
  return Object.entries(set).map(([name, value]) => `${yamlKey(name)}: ${value}`);
}

export function setBlock(set: KnobValues, indent = '  '): string[] {
  return ['set:', ...settingLines(set).map((line) => indent + line)];
}
