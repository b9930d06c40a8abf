import type { Command } from 'commander';

export interface BaselineFlags {
  baseline?: string;
  saveBaseline?: string;
  blame?: boolean;
}

/** Adds the flags of a command that can judge against a baseline, or write one. */
export function withBaselineFlags(command: Command): Command {
  return command
    .option('--baseline <file>', 'judge against this baseline, and list the knobs that differ from it')
    .option('--save-baseline <file>', 'write the batch as a baseline, to commit')
    .option('--blame', 'when a gate has turned, put each differing knob back in turn to find the one that did it');
}
