import { isObject } from '../../../sim/core/data-files.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { explainSchemaError, type KeyPath } from '../../../sim/core/schema-issues.ts';
import { lineAt, readTextFile } from '../../../sim/core/text-file.ts';
import { DEFAULTS, type Experiment } from '../../experiment/experiment.ts';
import { resolveJudging } from '../../experiment/judging.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { experimentSchema } from '../../experiment/schema.ts';
import { Source } from '../../experiment/source.ts';
import { messageOf } from '../../run/run-error.ts';
import { Vault } from '../../secrets/variables.ts';
import type { Batch } from '../batches.ts';
import { BASELINE_FORMAT, type BaselineFile, baselineSchema } from './format.ts';
import { type BaselineTables, type Fault, tablesOf } from './rows.ts';

/** A checked baseline: a batch without its turns and events. */
export interface Baseline extends Pick<Batch, 'experiment' | 'game' | 'knobs' | 'digest'> {
  path: string;
  text: string;
  revision?: BaselineFile['revision'];
  tables: BaselineTables;
  /** The turns at which it holds the seats' metrics. */
  turnsHeld: number[];
  provenance: Pick<Batch['provenance'], 'playersVersion'>;
}

const REMEDY = 'Restore the file, or write it again with --save-baseline.';

function parseJson(path: string, text: string): unknown {
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0) {
    throw new InputError(`${path}:${lineAt(text, conflict)}: a merge left a conflict here. ${REMEDY}`);
  }
  if (text.trim() === '') throw new InputError(`${path}: the file is empty. ${REMEDY}`);
  if (!text.includes('"autoplay_baseline"')) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, offset] = /at position (\d+)/.exec(messageOf(error)) ?? [];
    const place = offset ? `${path}:${lineAt(text, Number(offset))}` : path;
    throw new InputError(`${place}: broken JSON: ${messageOf(error).replace(/ in JSON.*|, .*/s, '')}. ${REMEDY}`);
  }
}

function checkFormat(path: string, value: unknown, fault: Fault): BaselineFile {
  if (!isObject(value) || value.autoplay_baseline === undefined) {
    throw new InputError(`${path}: this is not a baseline. Write one with "autoplay run --save-baseline FILE".`);
  }
  if (typeof value.autoplay_baseline === 'number' && value.autoplay_baseline > BASELINE_FORMAT) {
    throw new InputError(
      `${path}: a newer autoplay wrote this baseline (format ${value.autoplay_baseline}; this one reads up to ${BASELINE_FORMAT}). Upgrade autoplay.`,
    );
  }
  const parsed = baselineSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path: keys, problem } = explainSchemaError(baselineSchema, value, parsed.error);
  throw fault(keys, problem);
}

function experimentOf(path: string, file: BaselineFile): Experiment {
  const { metrics, seat_metrics, gates, capped_games, matchups } = file;
  const source = Source.ofObject(path, { metrics, seat_metrics, gates, capped_games });
  return {
    name: file.experiment,
    game: { kind: 'imported', files: [path] },
    seeds: [],
    turnLimit: file.turn_limit,
    rotateSeats: file.rotate_seats,
    shuffleSeats: file.shuffle_seats,
    matchTimeout: DEFAULTS.matchTimeout,
    set: {},
    variants: file.variants.map(({ name, players, set }) => ({
      name,
      players: players.map(({ ai, ...options }) => ({ ai, options })),
      set,
    })),
    study: matchups && {
      kind: 'matchups',
      option: matchups.option,
      values: matchups.values,
      isSampled: matchups.sampled,
    },
    strata: file.strata,
    ...resolveJudging(source, source.parse(experimentSchema)),
  };
}

/** Format 1 kept players' secrets as they were written. This is its text without them, if it has any. */
function concealedText(text: string, { variants }: BaselineFile): string | undefined {
  const vault = new Vault();
  const references = new Map<string, unknown>();
  for (const { ai: _, ...options } of variants.flatMap(({ players }) => players)) {
    for (const [name, stored] of Object.entries(vault.concealOptions(options))) {
      // As an option, and as the label in a seat's row.
      if (typeof stored !== 'object' && stored !== options[name])
        references.set(`${name}=${options[name]}`, stored).set(`=${options[name]}`, stored);
    }
  }
  if (references.size === 0) return undefined;
  const reviver = (key: string, value: unknown): unknown =>
    typeof value === 'object' ? value : (references.get(`${typeof value === 'string' ? '' : key}=${value}`) ?? value);
  return JSON.stringify(JSON.parse(text, reviver));
}

export function parseBaseline(path: string, text: string): Baseline {
  const fault = (keys: KeyPath, problem: string): InputError =>
    new InputError(`${path}, at ${keys.join('.')}: ${problem} ${REMEDY}`);
  const file = checkFormat(path, parseJson(path, text), fault);
  const safe = concealedText(text, file);
  if (safe) return parseBaseline(path, safe);
  const { name, version, data_digest: dataDigest, cooperative, seeds_stand_for: seedsStandFor } = file.game;
  return {
    path,
    text,
    revision: file.revision,
    experiment: experimentOf(path, file),
    game: { name, version, dataDigest, cooperative, seedsStandFor, seedsAreIds: file.game.seeds_are_ids },
    provenance: { playersVersion: file.players_version },
    knobs: file.knobs,
    digest: file.digest,
    tables: tablesOf(file, fault),
    turnsHeld: Object.keys(file.at_turn ?? {}).map(Number),
  };
}

export function readBaseline(path: string): Baseline {
  return parseBaseline(path, readTextFile(path, LIMITS.baselineBytes));
}
