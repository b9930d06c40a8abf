import { isObject } from '../../sim/core/data-files.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { explainSchemaError, type KeyPath } from '../../sim/core/schema-issues.ts';
import { lineAt, readTextFile } from '../../sim/core/text-file.ts';
import { DEFAULTS, type Experiment } from '../experiment/experiment.ts';
import { resolveJudging } from '../experiment/judging.ts';
import { experimentSchema } from '../experiment/schema.ts';
import { Source } from '../experiment/source.ts';
import { LIMITS } from '../limits.ts';
import { messageOf } from '../run-error.ts';
import type { Batch } from '../store/batches.ts';
import { BASELINE_FORMAT, type BaselineFile, baselineSchema } from './format.ts';
import { type BaselineTables, type Fault, tablesOf } from './rows.ts';

/** A checked baseline: a batch without its turns and events. */
export interface Baseline extends Pick<Batch, 'experiment' | 'game' | 'knobs' | 'digest'> {
  path: string;
  text: string;
  tables: BaselineTables;
  /** The turns at which it holds the seats' metrics. */
  turnsHeld: number[];
}

const MEND = 'Restore the file, or write it again with --save-baseline.';

function parseJson(path: string, text: string): unknown {
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0) {
    throw new InputError(`${path}:${lineAt(text, conflict)}: a merge left a conflict here. ${MEND}`);
  }
  if (text.trim() === '') throw new InputError(`${path}: the file is empty. ${MEND}`);
  if (!text.includes('"autoplay_baseline"')) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, offset] = /at position (\d+)/.exec(messageOf(error)) ?? [];
    const place = offset ? `${path}:${lineAt(text, Number(offset))}` : path;
    throw new InputError(`${place}: broken JSON: ${messageOf(error).replace(/ in JSON.*|, .*/s, '')}. ${MEND}`);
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
  const source = Source.ofObject(path, { metrics: file.metrics, seat_metrics: file.seat_metrics, gates: file.gates });
  return {
    name: file.experiment,
    game: { kind: 'imported', files: [path] },
    seeds: [],
    turnLimit: file.turn_limit,
    rotateSeats: file.rotate_seats,
    matchTimeout: DEFAULTS.matchTimeout,
    set: {},
    variants: file.variants.map(({ name, players, set }) => ({
      name,
      players: players.map(({ ai, ...options }) => ({ ai, options })),
      set,
    })),
    study: file.matchups && { kind: 'matchups', ...file.matchups },
    ...resolveJudging(source, source.parse(experimentSchema)),
  };
}

export function parseBaseline(path: string, text: string): Baseline {
  const fault = (keys: KeyPath, problem: string): InputError =>
    new InputError(`${path}, at ${keys.join('.')}: ${problem} ${MEND}`);
  const file = checkFormat(path, parseJson(path, text), fault);
  const { name, version, data_digest: dataDigest, cooperative } = file.game;
  return {
    path,
    text,
    experiment: experimentOf(path, file),
    game: { name, version, dataDigest, cooperative },
    knobs: file.knobs,
    digest: file.digest,
    tables: tablesOf(file, fault),
    turnsHeld: Object.keys(file.at_turn ?? {}).map(Number),
  };
}

export function readBaseline(path: string): Baseline {
  return parseBaseline(path, readTextFile(path, LIMITS.baselineBytes));
}
