import { accessSync, constants, realpathSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { TuneResult } from '../../analysis/tune/results.ts';
import { MOST_DATA_FILE_BYTES } from '../../sim/core/data/data-file.ts';
import type { Game, GameFiles } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { explainFileFault, readBytes, replaceFile } from '../../sim/core/text-file.ts';

const inFiles = (data: GameFiles, set: KnobValues): KnobValues =>
  Object.fromEntries(Object.entries(set).filter(([knob]) => data.fileOf(knob) !== undefined));

function checkWritable(path: string): void {
  try {
    // It is replaced whole, which its folder must allow too.
    for (const place of [path, dirname(realpathSync(path))]) accessSync(place, constants.W_OK);
  } catch (error) {
    throw explainFileFault(path, error);
  }
}

/**
 * Refuses, before any match is played, a search whose values could not all be saved, or would then be hidden.
 * @param inExperiment What the experiment's own `set` holds. Left out if `--write` keeps that up to date.
 */
export function checkDataWritable({ name, data }: Game, tuned: readonly string[], inExperiment?: KnobValues): void {
  const elsewhere = tuned.filter((knob) => data?.fileOf(knob) === undefined);
  if (!data || elsewhere.length > (inExperiment ? 0 : tuned.length - 1)) {
    throw new InputError(
      `--write-data: ${elsewhere[0]} stands in none of your data files. ${data ? 'Add --write, which saves such knobs into the experiment.' : `Use --write, or give ${name} a data folder that holds it.`}`,
    );
  }
  const hidden = tuned.find((knob) => inExperiment && Object.hasOwn(inExperiment, knob));
  if (hidden !== undefined) {
    throw new InputError(
      `--write-data: the experiment sets ${hidden}, which would hide what is written to ${data.placeOf(hidden)}. Remove it from "set", or add --write.`,
    );
  }
  for (const path of new Set(tuned.flatMap((knob) => data.fileOf(knob) ?? []))) checkWritable(path);
}

/** What `--write` is left to save: the values that stand in no file, and those that `set` would otherwise hide. */
export function leftForExperiment(data: GameFiles, set: KnobValues, inExperiment: KnobValues): KnobValues {
  const isLeft = (knob: string): boolean => data.fileOf(knob) === undefined || Object.hasOwn(inExperiment, knob);
  return Object.fromEntries(Object.entries(set).filter(([knob]) => isLeft(knob)));
}

/** Saves those of the values that stand in data files. If any of the files has been edited meanwhile, it saves none. */
export function writeData(data: GameFiles, set: KnobValues): NonNullable<TuneResult['written_data']> {
  const edits = data.edits(inFiles(data, set));
  for (const { path, before } of edits) {
    checkWritable(path);
    if (!readBytes(path, MOST_DATA_FILE_BYTES).equals(before))
      throw new InputError(`${path} was edited during the search, so they were not confirmed on it. Tune again.`);
  }
  for (const { path, after } of edits) {
    try {
      replaceFile(realpathSync(path), after);
    } catch (error) {
      throw explainFileFault(path, error);
    }
  }
  return edits.map(({ path, lines }) => ({ file: relative('.', path), lines }));
}

/** The values that were confirmed along with the tuned ones, and that the game's own files still lack. */
export function unwrittenNotes({ knobs, data }: Game, { fixed }: TuneResult, written: KnobValues): string[] {
  const lacking = knobs.filter(
    ({ name, default: own }) => data?.fileOf(name) && (fixed[name] ?? own) !== own && !Object.hasOwn(written, name),
  );
  if (lacking.length === 0) return [];
  const names = lacking.map(({ name }) => name).join(', ');
  return [`The values were confirmed with the experiment's own "set" of ${names}, which the data files do not have.`];
}
