import { isObject } from '../../sim/core/data-files.ts';
import { digestsAgree } from '../games/input-files.ts';
import type { NewBatch } from '../store/batches.ts';

const MOST_CHANGES_LISTED = 8;
const LONGEST_VALUE_SHOWN = 80;

const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Our own keys as an experiment file describes them. */
function spelt(keys: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(keys).map(([key, value]) => [snakeCase(key), value]));
}

/** By name, with their order apart, so that one more item does not show as a change in all the later ones. */
function named(label: string, items: readonly { name: string }[]): Record<string, unknown> {
  return {
    [`the list of ${label}s`]: items.map(({ name }) => name).join(', '),
    ...Object.fromEntries(items.map(({ name, ...rest }) => [`${label} "${name}"`, spelt(rest)])),
  };
}

/** All that makes a batch what it is. Where its files lie is not part of that, nor which shard it is. */
function essentials({ experiment, game, knobs, provenance }: NewBatch): Record<string, unknown> {
  const { game: _source, shard: _shard, set: _set, ...keys } = experiment;
  const { seeds, variants, metrics, seatMetrics, gates, summary, untilDecided, study, ...rest } = keys;
  return {
    'the game': game.name,
    "the game's version": game.version,
    "the hash of the game's code and data": game.dataDigest,
    "autoplay's version": provenance.harnessVersion,
    "the free players' version": provenance.playersVersion,
    seeds: seeds.map(([first, last]) => (first === last ? first : `${first}..${last}`)).join(', '),
    ...Object.fromEntries(Object.entries(knobs).map(([name, value]) => [`the knob ${name}`, value])),
    ...named('variant', variants),
    ...named('metric', metrics),
    ...named('seat metric', seatMetrics),
    ...named('gate', gates),
    ...named('summary figure', summary),
    max_seeds: untilDecided?.maxSeeds,
    // Its rounds are planned as it is played.
    study: study && { ...study, rounds: undefined },
    ...spelt(rest),
  };
}

function shown(value: unknown): string {
  const text = value === undefined || value === '' ? 'none' : typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}…` : text;
}

export interface Change {
  what: string;
  from: string;
  to: string;
}

function changesIn(path: string[], from: unknown, to: unknown): Change[] {
  const areLists = Array.isArray(from) && Array.isArray(to) && from.length === to.length;
  if (areLists || (isObject(from) && isObject(to))) {
    const [before, after] = [from, to].map((value) => new Map(Object.entries(value as object)));
    const keys = new Set([...before.keys(), ...after.keys()]);
    return [...keys].flatMap((key) => changesIn([...path, key], before.get(key), after.get(key)));
  }
  const what = path.length > 1 ? `${path.slice(1).join('.')} of ${path[0]}` : path[0];
  return from === to ? [] : [{ what, from: shown(from), to: shown(to) }];
}

/** Why two batches are not the same experiment on the same game. */
export function batchChanges(from: NewBatch, to: NewBatch): Change[] {
  // Through JSON, as a stored batch has been. A line that has moved in its file is no change.
  const withoutPlaces = (key: string, value: unknown): unknown => (key === 'place' ? undefined : value);
  const isSameBuild = digestsAgree(from.game.dataDigest, to.game.dataDigest);
  const aligned = isSameBuild ? { ...to, game: { ...to.game, dataDigest: from.game.dataDigest } } : to;
  const [before, after] = [from, aligned].map((batch) => JSON.parse(JSON.stringify(essentials(batch), withoutPlaces)));
  return changesIn([], before, after);
}

/** One indented line for each of the first few. */
export function listChanges(changes: readonly Change[], describe: (change: Change) => string): string {
  const lines = changes.slice(0, MOST_CHANGES_LISTED).map(describe);
  if (changes.length > lines.length) lines.push(`and ${changes.length - lines.length} more`);
  return lines.map((line) => `  ${line}`).join('\n');
}
