import type { DerivedMetric, Judging, Measure, SeatMetric } from '../../batch/experiment/experiment.ts';
import { narrowedTo, variantNames } from '../../batch/experiment/strata.ts';
import { foldCase, matchNameProblem, seatNameProblem } from '../../batch/match/names.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import { BATCH_TABLES, tableOf } from '../../batch/store/tables.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { checkType, type Expected } from './binding.ts';
import { type Dependence, type Endings, endingsFor, readUnknowns, type Unknowns } from './endings.ts';
import { type Expression, parseExpression, type Reference } from './expression.ts';
import { ACROSS_SEATS, MATCH_NAMES, type RowOptions, RowQueries } from './rows.ts';
import { readShape, type Shape } from './shape.ts';
import { freeNames, NEIGHBOUR_NAMES, STAGE_NAMES, stagesInMatches } from './stages.ts';
import { constantsIn, unitOf, withInfinityAsNull } from './syntax.ts';
import { checkAllTurnsAreStored, checkTurnIsStored } from './thinned-turns.ts';
import { Vocabulary } from './vocabulary.ts';
import { readWindows, type Window } from './windows.ts';

/** A measure whose expressions are known to be sound. */
export interface CheckedMeasure {
  measure: Measure;
  /** Where it stands and what it is called, to begin a message. */
  subject: string;
  /** What it uses of the things that can be unknown, directly or through metrics. */
  uses: Dependence;
  /** The other ways in which its games could have ended, if any could matter. */
  endings?: Endings;
  /** What its `where` uses: the length, and any metric that a game may have failed to record. */
  whereUses: { length: boolean; metrics: boolean };
  /** The constant that its expression is multiplied by. */
  unit: number;
  /** Whether it has a row for each stage of a match. */
  byStage: boolean;
  /** A seat's metrics that it names bare, where the name means something else. */
  hiddenFields: string[];
  /** The SQL of the rows that its expressions see. */
  rows(options?: Pick<RowOptions, 'window' | 'endings'>): string;
}

/** What a file adds to the recorded games. */
export interface Definitions extends Pick<Judging, 'cappedGames'> {
  metrics: readonly DerivedMetric[];
  seatMetrics: readonly SeatMetric[];
}

const EXPECTED: Readonly<Record<Measure['statistic']['kind'], Expected>> = {
  share: 'condition',
  count: 'condition',
  mean: 'number',
  quantile: 'number',
  ratio: 'number',
  distinct: 'anything',
};

/** A measure's expressions, each with the kind of value that it must give. */
export function expressionsOf({ statistic, expression, denominator, where, by }: Measure): [string, Expected][] {
  const all: [string | undefined, Expected][] = [
    [expression, EXPECTED[statistic.kind]],
    [denominator, 'number'],
    [where, 'condition'],
    ...by.map((key): [string, Expected] => [key, 'anything']),
  ];
  return all.filter((entry): entry is [string, Expected] => entry[0] !== undefined);
}

export const subjectOf = (kind: string, { place, name }: DerivedMetric): string => `${place}: ${kind} "${name}"`;

async function checkSeatMetric(store: Store, shape: Shape, metric: SeatMetric, taken: string[]): Promise<void> {
  const subject = subjectOf('seat metric', metric);
  const clash = taken.some((name) => foldCase(name) === foldCase(metric.name));
  const problem = clash ? 'each seat has that name already. Choose another.' : seatNameProblem(metric.name);
  if (problem) throw new InputError(`${subject}: ${problem}`);
  checkAllTurnsAreStored(metric, shape.batch.experiment, subject);

  const table = metric.reducer === 'events' ? 'events' : 'turns';
  const names = [
    ...Object.keys(BATCH_TABLES[table]),
    ...(table === 'turns' ? shape.perSeat.metrics : []).map(({ name }) => name),
  ];
  const vocabulary = new Vocabulary(shape.batch.game.name).add(names.filter((name) => name !== 'match_id'));
  vocabulary.check((await parseExpression(store, metric.expression, subject)).references, subject);
  const expected = ['max', 'min', 'mean'].includes(metric.reducer) ? 'number' : 'condition';
  await checkType(store, `FROM ${tableOf(shape.batch.id, table)}`, metric.expression, expected, subject);
}

const WINNER_NAMES = ['won', 'points', 'winner', 'winners', 'winner_seat'];

/** Orders metrics so that each comes after those that it uses. */
function inOrderOfUse(metrics: readonly DerivedMetric[], parsed: Map<string, Expression>): DerivedMetric[] {
  const ordered = new Set<DerivedMetric>();
  const visit = (metric: DerivedMetric, users: DerivedMetric[]): void => {
    if (users.includes(metric)) {
      const circle = [...users.slice(users.indexOf(metric)), metric].map(({ name }) => name).join(' → ');
      throw new InputError(`${subjectOf('metric', metric)} is defined by itself: ${circle}. Break the circle.`);
    }
    if (ordered.has(metric)) return;
    for (const { name } of parsed.get(foldCase(metric.name))?.references ?? []) {
      const used = metrics.find((other) => foldCase(other.name) === foldCase(name));
      if (used) visit(used, [...users, metric]);
    }
    ordered.add(metric);
  };
  for (const metric of metrics) visit(metric, []);
  return [...ordered];
}

/** A batch's rows with an experiment's metrics added, and the checks that users' expressions pass before they run. */
export class Scope {
  private knownUnknowns?: Promise<Unknowns>;
  private readonly windows = new Map<number, Promise<Window[]>>();

  private constructor(
    readonly store: Store,
    readonly queries: RowQueries,
    readonly cappedGames: Judging['cappedGames'],
    /** The file's metrics, by folded name. */
    private readonly parsed: Map<string, Expression>,
    /** Set when only some matches are read. */
    private readonly only?: readonly Window[],
    readonly batch: Batch = queries.shape.batch,
  ) {}

  static async open(store: Store, batch: Batch, judging: Definitions): Promise<Scope> {
    const { seatMetrics, cappedGames } = judging;
    const shape = await readShape(store, batch);
    for (const [index, metric] of seatMetrics.entries()) {
      const earlier = new RowQueries(shape, seatMetrics.slice(0, index), []);
      await checkSeatMetric(store, shape, metric, earlier.seatFields);
    }

    const parsed = new Map<string, Expression>();
    const recorded = new RowQueries(shape, [], []).matchFields.map(foldCase);
    for (const metric of judging.metrics) {
      const subject = subjectOf('metric', metric);
      const clash = recorded.includes(foldCase(metric.name)) || parsed.has(foldCase(metric.name));
      const problem = clash ? 'each match has that name already. Choose another.' : matchNameProblem(metric.name);
      if (problem) throw new InputError(`${subject}: ${problem}`);
      parsed.set(foldCase(metric.name), await parseExpression(store, metric.expression, subject));
    }

    const metrics = inOrderOfUse(judging.metrics, parsed);
    const scope = new Scope(store, new RowQueries(shape, seatMetrics, metrics), cappedGames, parsed);
    const vocabulary = scope.vocabulary(false);
    for (const [index, metric] of metrics.entries()) {
      const subject = subjectOf('metric', metric);
      const expression = parsed.get(foldCase(metric.name)) as Expression;
      vocabulary.check(expression.references, subject);
      const mentions = scope.mentionsOf(scope.withUses(expression.references), vocabulary);
      const rows = new RowQueries(shape, seatMetrics, metrics.slice(0, index)).matches({ mentions });
      await checkType(store, rows, metric.expression, 'anything', subject);
      // The scope's queries hold this same list.
      metrics[index] = { ...metric, expression: await scope.allowingNever(metric.expression, expression) };
    }
    return scope;
  }

  /** What other games must be read with, for a name to mean the same there. */
  get definitions(): Definitions {
    return { metrics: this.queries.metrics, seatMetrics: this.queries.seatMetrics, cappedGames: this.cappedGames };
  }

  unknowns(): Promise<Unknowns> {
    this.knownUnknowns ??= readUnknowns(this.store, this.batch, this);
    return this.knownUnknowns;
  }

  /** The same batch, of which measures read only the matches in these windows. */
  within(windows: readonly Window[] | undefined, batch = this.batch): Scope {
    const part = new Scope(this.store, this.queries, this.cappedGames, this.parsed, windows, batch);
    part.knownUnknowns = this.unknowns();
    return part;
  }

  /** A scope for each stratum, in which measures read only its variants; or without strata, this one. */
  byStratum(): Scope[] {
    const { batch, only } = this;
    const parts = batch.experiment.strata?.map((stratum) => ({
      ...batch,
      experiment: narrowedTo(batch.experiment, stratum),
      knobs: { ...batch.knobs, ...stratum.set },
    }));
    return parts?.map((part) => this.within(only, part)) ?? [this];
  }

  /** Runs `read` on each window of the batch in turn, for a query that gives about this many rows for each match. */
  async forEachWindow(rowsPerMatch: number, read: (window: Window) => Promise<void>): Promise<void> {
    if (this.only) return this.forEachOf(this.only, read);
    const rows = rowsPerMatch * (await this.unknowns()).matches;
    if (!this.windows.has(rows)) this.windows.set(rows, readWindows(this.store, this.batch.id, rows));
    return this.forEachOf((await this.windows.get(rows)) as Window[], read);
  }

  async forEachOf(windows: readonly Window[], read: (window: Window) => Promise<void>): Promise<void> {
    for (const window of windows) {
      await read(window);
      if (windows.length > 1) await this.store.releaseCache();
    }
  }

  async check(measure: Measure, kind = 'gate'): Promise<CheckedMeasure> {
    const subject = subjectOf(kind, measure);
    this.checkAgainstExperiment(measure, subject);
    checkTurnIsStored(measure, this.batch.experiment, subject);
    const own = new Map<string | undefined, Expression>();
    for (const [text] of expressionsOf(measure)) own.set(text, await parseExpression(this.store, text, subject));
    const direct = [...own.values()].flatMap(({ references }) => references);
    const byStage = this.isByStage(measure, direct, subject);
    const bySeat = byStage || measure.by.length > 0;
    const vocabulary = this.vocabulary(bySeat);
    vocabulary.check(direct, subject);

    const references = this.withUses(direct);
    const mentions = this.mentionsOf(references, vocabulary);
    const rows: CheckedMeasure['rows'] = (options) => {
      const asked = { ...options, mentions, atTurn: measure.atTurn };
      if (byStage) return stagesInMatches(this.queries, asked);
      return bySeat ? this.queries.seatsInMatches(asked) : this.queries.matches(asked);
    };
    for (const [text, expected] of expressionsOf(measure)) await checkType(this.store, rows(), text, expected, subject);

    const rewritten = new Map<string | undefined, string>();
    for (const [text = '', expression] of own) rewritten.set(text, await this.allowingNever(text, expression));
    const uses = this.dependenceOf(references, mentions);
    const used = references.flatMap(({ name }) => this.parsed.get(foldCase(name)) ?? []);
    const constants = [...own.values(), ...used].flatMap(({ tree }) => constantsIn(tree));
    const [unit, divisorUnit] = [measure.expression, measure.denominator].map((text) => this.unitOf(own.get(text)));
    const namedBare = (field: string): boolean => direct.some(({ name }) => foldCase(name) === foldCase(field));
    return {
      measure: {
        ...measure,
        expression: rewritten.get(measure.expression) as string,
        denominator: rewritten.get(measure.denominator),
        where: rewritten.get(measure.where),
        by: measure.by.map((key) => rewritten.get(key) as string),
      },
      ...{ subject, byStage, uses, rows },
      endings: endingsFor(this.queries.shape, await this.unknowns(), uses, constants, measure.atTurn),
      whereUses: this.whereUses(this.withUses(own.get(measure.where)?.references ?? [])),
      unit: unit / divisorUnit,
      hiddenFields: bySeat
        ? this.queries.seatFields.filter((name) => namedBare(name) && this.queries.hidesSeatField(name))
        : [],
    };
  }

  /** The names that a checked expression uses, directly or through metrics. */
  async referencesOf(expression: string): Promise<Reference[]> {
    return this.withUses((await parseExpression(this.store, expression, 'an expression')).references);
  }

  private usesFirstTurn(references: readonly Reference[]): boolean {
    return references.some(({ name, field }) => this.queries.isFirstTurn(field ?? name));
  }

  private async allowingNever(text: string, { tree, references }: Expression): Promise<string> {
    return this.usesFirstTurn(this.withUses(references)) ? withInfinityAsNull(this.store, text, tree) : text;
  }

  private dependenceOf(references: readonly Reference[], mentions: ReadonlySet<string>): Dependence {
    const names = references.map(({ name }) => foldCase(name));
    return {
      length: names.includes('turns'),
      winner: mentions.has('won') || names.some((name) => WINNER_NAMES.includes(name)),
      reason: names.includes('reason'),
      firstTurn: this.usesFirstTurn(references),
    };
  }

  private whereUses(references: readonly Reference[]): CheckedMeasure['whereUses'] {
    const { perSeat, perMatch } = this.queries.shape;
    const metrics = new Set([...perSeat.metrics, ...perMatch.metrics].map(({ name }) => foldCase(name)));
    // These three are NULL by design: without a sole winner, and at the first and last stage.
    const isSometimesNone = (name: string): boolean => ['winner', ...NEIGHBOUR_NAMES].includes(foldCase(name));
    return {
      length: references.some(({ name }) => foldCase(name) === 'turns'),
      metrics: references.some(({ name, field }) => !isSometimesNone(name) && metrics.has(foldCase(field ?? name))),
    };
  }

  private unitOf(expression?: Expression): number {
    const unit = expression && unitOf(expression.tree, (name) => this.parsed.get(foldCase(name))?.tree);
    return unit && Number.isFinite(unit) ? unit : 1;
  }

  private isByStage({ atTurn }: Measure, references: readonly Reference[], subject: string): boolean {
    const names = freeNames(this.queries, [...STAGE_NAMES, ...NEIGHBOUR_NAMES]);
    const used = references.find(({ name }) => names.includes(foldCase(name)));
    if (used && atTurn !== undefined) {
      throw new InputError(`${subject} uses ${used.name}, so it looks at the last turn of each stage. Drop at_turn.`);
    }
    return used !== undefined;
  }

  private checkAgainstExperiment({ variant, atTurn }: Measure, subject: string): void {
    const { experiment } = this.queries.shape.batch;
    const [names, { turnLimit }] = [variantNames(experiment), experiment];
    if (variant !== undefined && !names.includes(variant)) {
      throw new InputError(
        `${subject} names the variant "${variant}", which there is not. ${suggestName(variant, names)}`,
      );
    }
    if (atTurn !== undefined && atTurn > (turnLimit ?? Infinity)) {
      throw new InputError(
        `${subject} looks at turn ${atTurn}, but games stop at ${turnLimit}. Lower at_turn, or raise turn_limit.`,
      );
    }
  }

  private vocabulary(bySeat: boolean): Vocabulary {
    const { seatFields, seatNumbers, seatStructs, matchFields } = this.queries;
    const vocabulary = new Vocabulary(this.batch.game.name)
      .add(MATCH_NAMES)
      .add([...seatStructs, 'winner'], seatFields)
      .add(ACROSS_SEATS, seatNumbers)
      .add(['digest', 'open_ended']);
    if (bySeat) vocabulary.add(['me', 'opponent'], seatFields).add(['points', ...seatFields]);
    vocabulary.add(matchFields);
    return bySeat ? vocabulary.add(STAGE_NAMES).add(NEIGHBOUR_NAMES, [...seatFields, ...STAGE_NAMES]) : vocabulary;
  }

  /** Some references, and those of every metric that they lead to. */
  private withUses(references: readonly Reference[]): Reference[] {
    const all = new Set(references);
    for (const { name } of all) for (const used of this.parsed.get(foldCase(name))?.references ?? []) all.add(used);
    return [...all];
  }

  private mentionsOf(references: readonly Reference[], vocabulary: Vocabulary): Set<string> {
    const names = references.flatMap(({ name, field }) => {
      if (field !== undefined) return [name, field];
      return vocabulary.isStruct(name) ? [name, ...this.queries.seatFields] : [name];
    });
    return new Set(names.map(foldCase));
  }
}
