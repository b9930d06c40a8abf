import { accessSync, constants, readFileSync, realpathSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { encodingOf, explainFileFault, replaceFile } from '../../sim/core/text-file.ts';
import { parseAsSaved, withKnobs } from './edit-set.ts';
import { flatten } from './knob-settings.ts';
import { Source } from './source.ts';

const BYTE_ORDER_MARK = '\uFEFF';

/** What a text says, with its knobs by dotted name and `over` laid over them. */
function meaningOf(text: string, over: KnobValues = {}): unknown {
  const document = parseAsSaved(text);
  if (document.errors.length > 0) return undefined;
  const file = document.toJS();
  return { ...file, set: { ...Object.fromEntries(flatten(file.set)), ...over } };
}

/** The file's bytes with these values under its `set`, in its own encoding. */
function editedBytes(path: string, set: KnobValues): Buffer {
  // The file may have been edited since it was loaded.
  Source.ofFile(path);
  const bytes = readFileSync(path);
  const encoding = encodingOf(bytes);
  const saved = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const mark = saved.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const text = saved.slice(mark.length);
  const edited = withKnobs(text, set);
  if (!isDeepStrictEqual(meaningOf(edited), meaningOf(text, set))) {
    throw new InputError(
      `${path}: --write cannot change "set" alone, because an anchor shares it with another key. Write the aliases out, or leave out --write.`,
    );
  }
  if (encoding === 'utf-8') return Buffer.from(mark + edited);
  const wide = Buffer.from(mark + edited, 'utf16le');
  return encoding === 'utf-16be' ? wide.swap16() : wide;
}

/** Refuses a file that `saveSet` would refuse, and changes nothing. */
export function checkSaveable(path: string, set: KnobValues): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw explainFileFault(path, error);
  }
  editedBytes(path, set);
}

/** Saves knob values into an experiment file, whole or not at all. */
export function saveSet(path: string, set: KnobValues): void {
  const bytes = editedBytes(path, set);
  try {
    replaceFile(realpathSync(path), bytes);
  } catch (error) {
    throw explainFileFault(path, error);
  }
}
