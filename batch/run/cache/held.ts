// Finds stored matches by all that a match is given, so that the names of variants and studies play no part.
import type { Game } from '../../../sim/core/game.ts';
import type { Experiment, SeedRange } from '../../experiment/experiment.ts';
import { drawsSettings } from '../../experiment/study.ts';
import { seedsSoFar } from '../../experiment/until-decided.ts';
import { createJob, setupOf } from '../../runner/job.ts';
import type { Batch } from '../../store/batches.ts';
import { readPlan, type StoredOrigin } from '../../store/origins.ts';
import type { StoreFile } from '../../store/store-file.ts';
import { StoredMatches } from '../../store/stored-matches.ts';
import type { PlannedMatch } from '../plan.ts';
import { messageOf } from '../run-error.ts';
import { ownMatches } from '../shards/shard.ts';

/** A batch whose matches may be taken. */
export interface Source {
  file: StoreFile;
  batch: Batch;
  origin: StoredOrigin;
  /** Files that have changed, and that must prove to be the game's own output. */
  doubts: string[];
  /** Of a stored plan, which a search looks into in each round. */
  index?: Map<string, number>;
}

/** A match to play, and the id of its like in a source. */
export interface HeldMatch {
  match: PlannedMatch;
  from: number;
}

export interface Holding {
  source: Source;
  matches: HeldMatch[];
}

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

/** Names what a match is given. Two matches of one build that have the same name go the same. */
export class MatchNames {
  private readonly defaults: ReadonlyMap<string, unknown>;
  /** So that a setup holds only the knobs that are set, of what may be tens of thousands. */
  private readonly bare: Game;
  private readonly numbers = new Map<string, number>();

  constructor(game: Game) {
    this.defaults = new Map(game.knobs.map((knob) => [knob.name, knob.default]));
    this.bare = { ...game, knobs: [] };
  }

  of(experiment: Experiment, planned: PlannedMatch): string {
    const [match] = drawsSettings(experiment) ? createJob(experiment, this.bare, [planned]).matches : [planned];
    const { seed, knobs, players, timeout: _, ...others } = setupOf(experiment, this.bare, match);
    const set = Object.entries(knobs).filter(([name, value]) => this.defaults.get(name) !== value);
    const seated = players.map(({ ai, options }) => [ai, Object.entries(options).sort(byName)]);
    const settings = JSON.stringify([set.sort(byName), seated, others]);
    if (!this.numbers.has(settings)) this.numbers.set(settings, this.numbers.size);
    return `${this.numbers.get(settings)} ${seed}`;
  }
}

/** Whether a source stored its matches as this experiment would, and none of them would now be too slow. */
export function isStoredAlike({ batch: { experiment: earlier } }: Source, experiment: Experiment): boolean {
  return earlier.recordEvery === experiment.recordEvery && earlier.matchTimeout <= experiment.matchTimeout;
}

/** By name, the ids of a source's matches that did not crash: all of a stored plan, or else those of some seeds. */
async function indexOf(source: Source, names: MatchNames, [lowest, highest]: SeedRange): Promise<Map<string, number>> {
  const { file, batch, origin } = source;
  const index = new Map<string, number>();
  const isNear = seedsSoFar(batch.experiment).some(([from, to]) => from <= highest && to >= lowest);
  if (source.index || !(isNear || origin.hasPlan)) return source.index ?? index;
  await file
    .read(async (store) => {
      const stored = await StoredMatches.read(store, batch.id, ['matches']);
      for (const match of origin.hasPlan ? await readPlan(store, batch.id) : ownMatches(batch.experiment)) {
        const isWanted = origin.hasPlan || (match.seed >= lowest && match.seed <= highest);
        if (isWanted && stored.has(match.id)) index.set(names.of(batch.experiment, match), match.id);
      }
    })
    .catch(ifRemoved(undefined));
  if (origin.hasPlan) source.index = index;
  return index;
}

/** Which of some matches the sources hold, each from the first that does. A match that crashed is held by none. */
export async function findHeld(
  sources: readonly Source[],
  names: MatchNames,
  experiment: Experiment,
  matches: Iterable<PlannedMatch>,
): Promise<Holding[]> {
  if (sources.length === 0) return [];
  const wanted = new Map<string, PlannedMatch[]>();
  let [lowest, highest] = [Infinity, 0];
  for (const match of matches) {
    const name = names.of(experiment, match);
    if (!wanted.has(name)) wanted.set(name, []);
    wanted.get(name)?.push(match);
    [lowest, highest] = [Math.min(lowest, match.seed), Math.max(highest, match.seed)];
  }
  const holdings: Holding[] = [];
  for (const source of sources) {
    if (wanted.size === 0) break;
    const index = await indexOf(source, names, [lowest, highest]);
    const held: HeldMatch[] = [];
    for (const [name, alike] of wanted) {
      const from = index.get(name);
      if (from === undefined) continue;
      for (const match of alike) held.push({ match, from });
      wanted.delete(name);
    }
    if (held.length > 0) holdings.push({ source, matches: held });
  }
  return holdings;
}

export const countHeld = (holdings: readonly Holding[]): number =>
  holdings.reduce((count, { matches }) => count + matches.length, 0);

/** For a source that another command has removed meanwhile. */
export function ifRemoved<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (/^Catalog Error|there are no results here/.test(messageOf(error))) return value;
    throw error;
  };
}
