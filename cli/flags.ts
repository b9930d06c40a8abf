import { type Command, InvalidArgumentError, Option } from 'commander';

export const dbFlag = (): Option =>
  new Option('--db <file>', 'the results database (default: .autoplay/results.duckdb)');
export const allFlag = (): Option => new Option('--all', 'print every row and note, also the minor ones');
export const jsonFlag = (): Option => new Option('--json', 'print JSON and nothing else');
export const gatesFlag = (): Option =>
  new Option('--gates <file>', "a file of gates to use in place of the batch's own");
export const dataFlag = (): Option => new Option('--data <folder>', "data files to lay over the game's own");

/** Adds the flags of a command that can play a stored batch's game. */
export function withTrustFlags(command: Command, when = ''): Command {
  return command
    .option('--game <file>', `${when}play this module, or this experiment file's game, in place of the stored one`)
    .option('--trust', `${when}run the module or command that the store names, although no file of yours does`);
}

export const BATCH_ARGUMENT = "a batch's name or id, or an experiment's name (default: the latest batch)";

export const commaList = (text: string): string[] => text.split(',').map((item) => item.trim());

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** The end of a command's help, from pairs of arguments and what they do. */
export function examples(...pairs: [args: string, does: string][]): string {
  return ['', 'Examples:', ...pairs.flatMap(([args, does]) => [`  # ${does}`, `  autoplay ${args}`])].join('\n');
}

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
    .option('--blame', 'when a gate has turned, put the differing knobs back to find the one that did it');
}
