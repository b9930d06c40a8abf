import type { DerivedMetric, Judging, Measure, SeatMetric } from '../../batch/experiment/experiment.ts';
import { foldCase, matchNameProblem, seatNameProblem } from '../../batch/match/names.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import { BATCH_TABLES, tableOf } from '../../batch/store/tables.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { checkType, type Expected } from './binding.ts';
import { parseExpression, type Reference } from './expression.ts';
import { ACROSS_SEATS, MATCH_NAMES, type RowOptions, RowQueries } from './rows.ts';
import { readShape, type Shape } from './shape.ts';
import { freeNames, NEIGHBOUR_NAMES, STAGE_NAMES, stagesInMatches } from './stages.ts';
import { checkAllTurnsAreStored, checkTurnIsStored } from './thinned-turns.ts';
import { Vocabulary } from './vocabulary.ts';

/** A measure whose expressions are known to be sound. */
export interface CheckedMeasure {
  measure: Measure;
  /** Where it stands and what it is called, to begin a message. */
  subject: string;
  /** Whether it uses `turns`, directly or through metrics. */
  usesLength: boolean;
  /** Whether it has a row for each stage of a match. */
  byStage: boolean;
  /** A seat's metrics that it names bare, where the name means something else. */
  hiddenFields: string[];
  /** The SQL of the rows that its expressions see. */
  rows(endless?: boolean): string;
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
  vocabulary.check(await parseExpression(store, metric.expression, subject), subject);
  const expected = ['max', 'min', 'mean'].includes(metric.reducer) ? 'number' : 'condition';
  await checkType(store, `FROM ${tableOf(shape.batch.id, table)}`, metric.expression, expected, subject);
}

/** Orders metrics so that each comes after those that it uses. */
function inOrderOfUse(metrics: readonly DerivedMetric[], uses: Map<string, Reference[]>): DerivedMetric[] {
  const ordered = new Set<DerivedMetric>();
  const visit = (metric: DerivedMetric, users: DerivedMetric[]): void => {
    if (users.includes(metric)) {
      const circle = [...users.slice(users.indexOf(metric)), metric].map(({ name }) => name).join(' → ');
      throw new InputError(`${subjectOf('metric', metric)} is defined by itself: ${circle}. Break the circle.`);
    }
    if (ordered.has(metric)) return;
    for (const { name } of uses.get(foldCase(metric.name)) ?? []) {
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
  private constructor(
    readonly store: Store,
    readonly queries: RowQueries,
    /** By folded name, what each of the file's metrics uses. */
    private readonly uses: Map<string, Reference[]>,
  ) {}

  static async open(store: Store, batch: Batch, judging: Pick<Judging, 'metrics' | 'seatMetrics'>): Promise<Scope> {
    const shape = await readShape(store, batch);
    for (const [index, metric] of judging.seatMetrics.entries()) {
      const earlier = new RowQueries(shape, judging.seatMetrics.slice(0, index), []);
      await checkSeatMetric(store, shape, metric, earlier.seatFields);
    }

    const uses = new Map<string, Reference[]>();
    const recorded = new RowQueries(shape, [], []).matchFields.map(foldCase);
    for (const metric of judging.metrics) {
      const subject = subjectOf('metric', metric);
      const clash = recorded.includes(foldCase(metric.name)) || uses.has(foldCase(metric.name));
      const problem = clash ? 'each match has that name already. Choose another.' : matchNameProblem(metric.name);
      if (problem) throw new InputError(`${subject}: ${problem}`);
      uses.set(foldCase(metric.name), await parseExpression(store, metric.expression, subject));
    }

    const metrics = inOrderOfUse(judging.metrics, uses);
    const scope = new Scope(store, new RowQueries(shape, judging.seatMetrics, metrics), uses);
    for (const metric of metrics) {
      const subject = subjectOf('metric', metric);
      const references = uses.get(foldCase(metric.name)) ?? [];
      const vocabulary = scope.vocabulary(false);
      vocabulary.check(references, subject);
      const earlier = new RowQueries(shape, judging.seatMetrics, metrics.slice(0, metrics.indexOf(metric)));
      const rows = earlier.matches({ mentions: scope.mentionsOf(scope.withUses(references), vocabulary) });
      await checkType(store, rows, metric.expression, 'anything', subject);
    }
    return scope;
  }

  get batch(): Batch {
    return this.queries.shape.batch;
  }

  async check(measure: Measure, kind = 'gate'): Promise<CheckedMeasure> {
    const subject = subjectOf(kind, measure);
    this.checkAgainstExperiment(measure, subject);
    checkTurnIsStored(measure, this.batch.experiment, subject);
    const direct: Reference[] = [];
    for (const [text] of expressionsOf(measure)) direct.push(...(await parseExpression(this.store, text, subject)));
    const byStage = this.isByStage(measure, direct, subject);
    const bySeat = byStage || measure.by.length > 0;
    const vocabulary = this.vocabulary(bySeat);
    vocabulary.check(direct, subject);

    const references = this.withUses(direct);
    const options: RowOptions = { mentions: this.mentionsOf(references, vocabulary), atTurn: measure.atTurn };
    const rows = (endless = false): string => {
      const asked = { ...options, endless };
      if (byStage) return stagesInMatches(this.queries, asked);
      return bySeat ? this.queries.seatsInMatches(asked) : this.queries.matches(asked);
    };
    for (const [text, expected] of expressionsOf(measure)) await checkType(this.store, rows(), text, expected, subject);

    const namedBare = (field: string): boolean => direct.some(({ name }) => foldCase(name) === foldCase(field));
    return {
      measure,
      subject,
      byStage,
      usesLength: references.some(({ name }) => foldCase(name) === 'turns'),
      hiddenFields: bySeat
        ? this.queries.seatFields.filter((name) => this.queries.hidesSeatField(name) && namedBare(name))
        : [],
      rows,
    };
  }

  /** The names that a checked expression uses, directly or through metrics. */
  async referencesOf(expression: string): Promise<Reference[]> {
    return this.withUses(await parseExpression(this.store, expression, 'an expression'));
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
    const { variants, turnLimit } = this.batch.experiment;
    const names = variants.map(({ name }) => name);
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
    for (const { name } of all) for (const used of this.uses.get(foldCase(name)) ?? []) all.add(used);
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
