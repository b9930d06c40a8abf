// The knobs of a user's data files: their names, their defaults, and which of them are whole numbers.
import { type DataFile, keysOfName } from '../../../sim/core/data/data-file.ts';
import type { DataValue } from '../../../sim/core/data/data-values.ts';
import { eachValue, type Literal } from '../../../sim/core/data/tree.ts';
import { type Knob, type KnobValues, oncePerKnobs } from '../../../sim/core/knobs.ts';
import { isSecret } from '../../secrets/recognise.ts';

export interface NamedValue extends DataValue {
  knob: Knob;
}

const LEAST_SECRET = 1000;

function isWrittenWhole({ value, start, end, spell }: Literal, { text }: DataFile): boolean {
  const [written, fraction] = [text.slice(start, end), /[.,%]/];
  // Its spelling knows a decimal mark from one that parts thousands.
  return Number.isInteger(value) && !(fraction.test(written) && fraction.test(spell(value, written)));
}

/** @param name The file's path from its folder. */
export function valuesIn(file: DataFile, name: string): NamedValue[] {
  const found: { name: string; literal: Literal; column: string }[] = [];
  const fractional = new Set<string>();
  eachValue(file.root, keysOfName(name).join('.'), {
    value(dotted, leaf, path) {
      const literal = leaf as Literal;
      if (file.isGarbled && dotted.includes('\uFFFD')) throw file.encodingFault();
      const key = path.findLast((step) => typeof step === 'string');
      // Knobs are stored and shown. Few numbers are long enough for a secret, so few keys are looked at.
      if (Number(literal.value) >= LEAST_SECRET && isSecret(String(key), literal.value)) {
        return file.remark(literal.start, 'A number under the name of a secret, such as password, has no knob.');
      }
      const column = `${path.length} ${key}`;
      if (typeof literal.value === 'number' && !isWrittenWhole(literal, file)) fractional.add(column);
      found.push({ name: dotted, literal, column });
    },
  });
  const repeat = found.find((value) => /#\d+\./.test(value.name));
  if (repeat)
    file.remark(repeat.literal.start, 'Items that share an id or a name are numbered, as in wolf#1 and wolf#2.');
  return found.map(({ name: dotted, literal, column }) => {
    const knob = { name: dotted, default: literal.value };
    if (literal.isInteger) return { file, literal, knob: { ...knob, integer: true } };
    // An engine may read a column of whole numbers as integers, so a search keeps them whole.
    const isWhole = typeof literal.value === 'number' && !fractional.has(column);
    return { file, literal, knob: isWhole ? { ...knob, step: 1 } : knob };
  });
}

/** Refuses a name that stands for two values, which a dot in a key or in a file's name can bring about. */
export function byName(values: Iterable<NamedValue>): Map<string, NamedValue> {
  const named = new Map<string, NamedValue>();
  for (const value of values) {
    const { name } = value.knob;
    const first = named.get(name);
    if (first) {
      throw value.file.fault(
        value.literal.start,
        `the knob ${name} also stands in ${first.file.placeOf(first.literal.start)}. Rename one of the two, or list a file under data.except.`,
      );
    }
    named.set(name, value);
  }
  return named;
}

/** A game with data is given, as knobs, only those that it declares by name. The rest reach it in the files. */
export function declaredPart(knobs: readonly Knob[], declarations: object = {}) {
  const givenKnobs = knobs.filter(({ name }) => Object.hasOwn(declarations, name));
  const only = oncePerKnobs(
    (all): KnobValues => Object.freeze(Object.fromEntries(givenKnobs.map(({ name }) => [name, all[name]]))),
  );
  return { givenKnobs, only };
}
