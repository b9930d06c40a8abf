import { createHash } from 'node:crypto';
import type { Game } from '../../../sim/core/game.ts';
import type { Experiment } from '../../experiment/experiment.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { addCached, type Batch, countGames, readBatches, removeBatch } from '../../store/batches.ts';
import { copySomeMatches } from '../../store/copy.ts';
import {
  addToOrigin,
  batchesWithOrigin,
  createOrigin,
  disown,
  type Effort,
  readOrigin,
  storePlan,
} from '../../store/origins.ts';
import type { Store } from '../../store/store.ts';
import type { StoreFile } from '../../store/store-file.ts';
import { countStored } from '../../store/stored-matches.ts';
import { hasTable, schemaOf } from '../../store/tables.ts';
import { addEfforts, describeDuration } from '../pace.ts';
import type { PlannedMatch } from '../plan.ts';
import { harnessVersion } from '../provenance.ts';
import { RunError } from '../run-error.ts';
import { countHeld, findHeld, type Holding, ifRemoved, isStoredAlike, MatchNames, type Source } from './held.ts';
import { drawSample, faultIn, sampleSize } from './sample.ts';
import { outsideOf, Watched } from './watched.ts';

/** Matches that took less in all are not worth a notice. */
const NOTICED_MILLISECONDS = 1500;
/** A notice is not worth the memory that it would take to name millions. */
const MOST_NOTICED = 50_000;

/** Matches that were taken earlier in this job have proved doubtful, so it has to begin again. */
export class StaleCache extends RunError {}

export interface CacheOptions {
  /** Takes the matches that the store already holds for the same game and settings. */
  cache?: boolean;
  onNotice?(message: string): void;
  onWarning?(message: string): void;
}

export interface SideOptions extends CacheOptions {
  /** The commit, for the side that `--against` plays. */
  revision?: string;
}

/** What a batch may take. The sample is among it, and is played first. */
export interface Offer {
  holdings: Holding[];
  sample: Holding[];
}

/** All of a game that is the same for each of its matches. */
function buildOf(game: Game, { game: source }: Experiment): string {
  const { reuse, cwd, fail_on } = source.kind === 'process' ? source.settings : ({} as Record<string, unknown>);
  const facts = [
    [harnessVersion, source.kind, game.name, game.version, game.dataDigest, reuse, cwd, fail_on],
    Object.entries(game.players ?? {}).map(([name, { version }]) => [name, version]),
    game.knobs.map((knob) => [knob.name, knob.default]),
  ];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}

/** What decides how long a match takes, more than any edit or knob is likely to. */
function workOf({ variants, turnLimit }: Experiment): string {
  return JSON.stringify([turnLimit, [...new Set(variants.map(({ players }) => JSON.stringify(players)))].sort()]);
}

function* firstOf<Item>(items: Iterable<Item>, count: number): Generator<Item> {
  let left = count;
  for (const item of items) {
    if (left-- === 0) return;
    yield item;
  }
}

const keyOf = (file: StoreFile, { id }: Pick<Batch, 'id'>): string => `${id} ${file.realPath}`;

/** One job's dealings with stored matches: it takes them if asked to, and notes what a later job needs to take its own. */
export class MatchCache {
  /** How many matches it has taken, and how many of those it played again. */
  taken = 0;
  replayed = 0;
  /** How fast this game played for such players, the last time that it did. */
  effort?: Effort;
  private readonly names: MatchNames;
  private readonly tested = new Set<string>();
  /** By batch that this job adds to, what was written to while earlier jobs did. */
  private readonly noted = new Map<string, string[]>();
  private readonly said = new Set<string>();
  private sources?: Source[];
  private hasLooked = false;
  private isRefused = false;

  private constructor(
    private readonly game: Game,
    private readonly build: string,
    private readonly watched: Watched,
    private readonly files: readonly StoreFile[],
    private readonly options: SideOptions,
  ) {
    this.names = new MatchNames(game);
  }

  /** @param files The store, and that of the last search. */
  static async open(
    { experiment, game, cwd = process.cwd() }: { experiment: Experiment; game: Game; cwd?: string },
    files: readonly StoreFile[],
    options: SideOptions,
  ): Promise<MatchCache> {
    const watched = new Watched(await game.footprint?.(cwd), experiment.game.variables);
    return new MatchCache(game, watched.hashes ? buildOf(game, experiment) : '', watched, files, options);
  }

  /** Which of these matches the stores hold, for the same game with nothing around it changed. */
  async find(
    experiment: Experiment,
    matches: Iterable<PlannedMatch>,
    own?: string,
    leastMilliseconds = 0,
  ): Promise<Holding[]> {
    this.sources ??= await this.listSources(experiment, own);
    const sources = this.sources.filter(
      (source) => keyOf(source.file, source.batch) !== own && isStoredAlike(source, experiment),
    );
    const total = sources.reduce((sum, { origin }) => sum + origin.milliseconds, 0);
    return total < leastMilliseconds ? [] : findHeld(sources, this.names, experiment, matches);
  }

  sampleOf(holdings: readonly Holding[], seed: number): Holding[] {
    const size = sampleSize(this.taken + countHeld(holdings)) - this.replayed;
    const isNew = ({ source }: Holding): number => (this.tested.has(keyOf(source.file, source.batch)) ? 0 : 1);
    return drawSample(holdings, size, isNew, seed);
  }

  /** What a batch is to take of its outstanding matches. If nothing was asked for, it only says what could be. */
  async offer(
    file: StoreFile,
    batch: Batch,
    matches: Iterable<PlannedMatch>,
    count: number,
  ): Promise<Offer | undefined> {
    const { cache, onNotice } = this.options;
    if (this.isRefused || (this.hasLooked && !cache)) return undefined;
    this.hasLooked = true;
    const looked = cache ? matches : firstOf(matches, MOST_NOTICED);
    const holdings = await this.find(batch.experiment, looked, keyOf(file, batch), cache ? 0 : NOTICED_MILLISECONDS);
    if (cache) return holdings.length > 0 ? { holdings, sample: this.sampleOf(holdings, batch.id) } : undefined;
    const took = holdings.reduce(
      (sum, { source: { origin }, matches }) =>
        sum + (matches.length * origin.milliseconds) / Math.max(1, origin.matches),
      0,
    );
    const [held, all] = [countHeld(holdings), count].map((some) => some.toLocaleString('en-US'));
    if (took >= NOTICED_MILLISECONDS) {
      onNotice?.(
        `The store already holds ${count > MOST_NOTICED ? 'at least ' : ''}${held} of these ${all} matches, about ${describeDuration(took / 1000)} of play. Pass --cache to take them.`,
      );
    }
    return undefined;
  }

  /**
   * Has the sample and all that an offer lacks played, then takes the rest, or has that played too.
   * @param play Resolves once its matches are stored. The second time, it is told how many were copied.
   */
  async accept(
    file: StoreFile,
    batch: Batch,
    offer: Offer,
    outstanding: Iterable<PlannedMatch>,
    play: (matches: PlannedMatch[], copied?: number) => Promise<void>,
  ): Promise<void> {
    const [held, sample] = [offer.holdings, offer.sample].map((holdings) =>
      holdings.flatMap(({ matches }) => matches.map(({ match }) => match)),
    );
    const heldIds = new Set(held.map(({ id }) => id));
    await play([...sample, ...[...outstanding].filter(({ id }) => !heldIds.has(id))]);
    const untaken = (await this.take(file, batch, offer)).sort((a, b) => a.id - b.id);
    await play(untaken, held.length - sample.length - untaken.length);
  }

  /** Copies what its sample bears out of an offer. It gives the matches that must be played after all. */
  private async take(file: StoreFile, batch: Batch, { holdings, sample }: Offer): Promise<PlannedMatch[]> {
    const sampled = new Set(sample.flatMap(({ matches }) => matches));
    const rest = ({ matches }: Holding): PlannedMatch[] =>
      matches.filter((held) => !sampled.has(held)).map(({ match }) => match);
    const { written } = this.watched.ownWrites();
    const sound = new Set<Holding>();
    for (const [at, holding] of holdings.entries()) {
      const { source } = holding;
      const [changed] = outsideOf(source.doubts, written);
      const fault = changed ? undefined : await faultIn(sample[at], file, batch.id).catch(ifRemoved(undefined));
      if (changed) this.sayChanged(changed, source.batch);
      else if (!fault) sound.add(holding);
      else {
        await this.refuse(file, batch, fault);
        return holdings.flatMap(rest);
      }
    }
    for (const [at, holding] of holdings.entries()) {
      if (!sound.has(holding)) continue;
      const isCopied = await this.copy(file, batch, holding, sample[at]).catch(ifRemoved(false));
      if (!isCopied) sound.delete(holding);
    }
    return holdings.filter((holding) => !sound.has(holding)).flatMap(rest);
  }

  /**
   * Stores where a batch's matches come from. Call it with each write, before the matches are added.
   * @param more The play since the last call.
   */
  async note(store: Store, file: StoreFile, batch: Batch, more: Effort): Promise<void> {
    const key = keyOf(file, batch);
    if (!this.noted.has(key)) {
      this.noted.set(key, await this.begin(store, batch));
      if (this.options.cache) await addCached(store, batch.id, 0, 0);
    }
    const written = this.build ? this.watched.written() : [];
    await addToOrigin(store, batch.id, more, [...new Set([...(this.noted.get(key) ?? []), ...written])]);
  }

  /** For a batch whose matches are not those that its experiment plans. Call it before any other job can see the batch. */
  async notePlan(store: Store, { id }: Batch, plan: readonly PlannedMatch[]): Promise<void> {
    if (await hasTable(store, id, 'origin')) await storePlan(store, id, plan);
  }

  /** A batch that is resumed among other files than it began with is a mix. */
  private async begin(store: Store, { id }: Batch): Promise<string[]> {
    const { outputs } = this.watched.ownWrites();
    if (!(await hasTable(store, id, 'origin'))) {
      const build = (await countStored(store, id)) === 0 ? this.build : '';
      await createOrigin(store, id, { build, watched: this.watched.hashes ?? {}, written: [], outputs });
      return [];
    }
    const origin = await readOrigin(store, id);
    if (origin.build !== this.build || this.watched.compare(origin).changed) await disown(store, id);
    return origin.written;
  }

  /** Newest first, since a batch holds all that it took from older ones. */
  private async listSources(experiment: Experiment, own?: string): Promise<Source[]> {
    if (!this.build) {
      this.say(
        `the game's folder has over ${LIMITS.inputFiles.toLocaleString('en-US')} files, too many to watch for edits, so every match is played. List the files that it reads under inputs.`,
      );
    }
    const [sources, work] = [[] as Source[], workOf(experiment)];
    // A batch that took matches has timed few of its own, and those while its workers were cold.
    let wantsTimes = true;
    let explain: (() => void) | undefined;
    for (const file of this.files.filter((other) => other.exists())) {
      await file.read(async (store) => {
        const known = await batchesWithOrigin(store);
        for (const batch of (await readBatches(store)).reverse()) {
          if (!known.has(schemaOf(batch.id)) || batch.game.name !== this.game.name || keyOf(file, batch) === own)
            continue;
          // What sets two revisions apart may be the very thing that is not watched.
          const isOtherRevision = batch.provenance.revision !== this.options.revision;
          const isLike: boolean = wantsTimes && workOf(batch.experiment) === work;
          const mayFit = batch.game.dataDigest === this.game.dataDigest;
          const origin = isLike || mayFit ? await readOrigin(store, batch.id) : undefined;
          if (isLike && origin?.matches) {
            this.effort = addEfforts([this.effort ?? [], origin].flat());
            wantsTimes = Boolean(batch.provenance.taken?.cached);
          }
          if (isOtherRevision) continue;
          if (!origin?.build || origin.build !== this.build) {
            if (origin?.build !== '')
              explain ??= () => this.say(`the game or its data has changed since ${batch.name}.`);
            continue;
          }
          const { changed, doubts } = this.watched.compare(origin);
          if (changed) explain ??= () => this.sayChanged(changed, batch);
          else sources.push({ file, batch, origin, doubts });
        }
      });
    }
    if (sources.length === 0 && this.build) explain?.();
    return sources;
  }

  private async copy(file: StoreFile, batch: Batch, { source, matches }: Holding, sample: Holding): Promise<true> {
    const sampled = new Set(sample.matches);
    await file.write(async (store) => {
      const database = source.file.realPath === file.realPath ? 'store' : 'source';
      if (database !== 'store') await source.file.attach(store, database, 'READ_ONLY');
      const copies = matches.map((held) => ({ ...held.match, from: held.from, isStored: sampled.has(held) }));
      await this.note(store, file, batch, { matches: 0, milliseconds: 0 });
      await store.transaction(async () => {
        await copySomeMatches(store, { database, id: source.batch.id }, batch.id, copies);
        await addCached(store, batch.id, matches.length, sampled.size);
      });
    });
    this.tested.add(keyOf(source.file, source.batch));
    this.taken += matches.length;
    this.replayed += sampled.size;
    return true;
  }

  /** Something has changed that nothing watches. No batch of this build can be trusted, nor any that took from one. */
  private async refuse(file: StoreFile, batch: Batch, fault: string): Promise<void> {
    this.isRefused = true;
    for (const other of this.files.filter((one) => one.exists())) {
      await other.write(async (store) => {
        const known = await batchesWithOrigin(store);
        for (const earlier of await readBatches(store)) {
          const isSuspect = known.has(schemaOf(earlier.id)) && keyOf(other, earlier) !== keyOf(file, batch);
          if (isSuspect && (await readOrigin(store, earlier.id)).build === this.build) await disown(store, earlier.id);
        }
      });
    }
    this.options.onWarning?.(
      `--cache is refused, and every match is played: ${fault}. Something that the game uses has changed, such as a package or a variable, or it is not deterministic.`,
    );
    const { cached = 0 } = await file.read((store) => countGames(store, batch));
    if (this.taken + cached === 0) return;
    await file.write((store) => removeBatch(store, batch.id));
    this.taken = this.replayed = 0;
    throw new StaleCache('--cache: matches that it took earlier may be stale, so they were dropped. Run it again.');
  }

  private sayChanged(name: string, { name: batch }: Batch): void {
    const program = this.watched.programAt(name);
    const isAround = !name.startsWith('$') && !program;
    const remedy = isAround ? ' If the game does not read it, list the files that it does under inputs.' : '';
    this.say(`${program ?? name} has changed since ${batch} began, so its matches are not taken.${remedy}`);
  }

  private say(message: string): void {
    if (this.options.cache && !this.said.has(message)) this.options.onNotice?.(`--cache: ${message}`);
    this.said.add(message);
  }
}
