import { foldCase } from '../../batch/match/names.ts';
import { InputError, nearestName, suggestName } from '../../sim/core/input-error.ts';
import type { Reference } from './expression.ts';

/** A name as an expression must spell it. */
function spelled(name: string): string {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

function find(name: string, names: Iterable<string>): string | undefined {
  return [...names].find((other) => foldCase(other) === foldCase(name));
}

/** The names that an expression may use, each with its fields if it is a struct. */
export class Vocabulary {
  /** By folded name. */
  private readonly entries = new Map<string, { name: string; fields?: readonly string[] }>();

  constructor(private readonly game: string) {}

  add(names: Iterable<string>, fields?: readonly string[]): this {
    for (const name of names) if (!this.has(name)) this.entries.set(foldCase(name), { name, fields });
    return this;
  }

  has(name: string): boolean {
    return this.entries.has(foldCase(name));
  }

  isStruct(name: string): boolean {
    return this.fieldsOf(name) !== undefined;
  }

  check(references: readonly Reference[], subject: string): void {
    for (const reference of references) {
      const problem = this.problemOf(reference);
      if (problem) throw new InputError(`${subject} uses ${problem}`);
    }
  }

  private fieldsOf(name: string): readonly string[] | undefined {
    return this.entries.get(foldCase(name))?.fields;
  }

  private problemOf({ name, field }: Reference): string | undefined {
    if (!this.has(name)) return this.unknownName(name);
    if (field === undefined) return undefined;
    const fields = this.fieldsOf(name);
    if (!fields) return `${name}.${spelled(field)}, but ${name} has no fields.`;
    if (find(field, fields)) return undefined;
    if (find(field, this.fieldsOf('p0') ?? [])) return `${name}.${spelled(field)}, but ${name} holds only metrics.`;
    if (this.has(field)) return `${name}.${spelled(field)}, which belongs to the match. Write ${spelled(field)} alone.`;
    return `${spelled(field)}, which ${this.game} does not record. ${suggestName(field, fields.map(spelled))}`;
  }

  private unknownName(name: string): string {
    const seatFields = this.fieldsOf('p0') ?? [];
    const shown = spelled(name);
    if (find(name, seatFields)) {
      return `${shown}, which each seat has. Say whose, as in p0.${shown} or winner.${shown}, or add "by: seat".`;
    }
    if (seatFields.length > 0 && (name === 'points' || name === 'opponent')) return `${name}, which needs "by".`;
    if (seatFields.length > 0 && /^p\d+$/i.test(name))
      return `${name}, but there is no such seat. Seats count from p0.`;
    const names = [...this.entries.values()].map((entry) => entry.name);
    const nearField = nearestName(name, names) === undefined ? nearestName(name, seatFields) : undefined;
    const hint = nearField ? `Did you mean p0.${spelled(nearField)}?` : suggestName(name, names.map(spelled));
    const quotes = hint.startsWith('Did') ? '' : ` For text, use single quotes: '${name}'.`;
    return `${shown}, which ${this.game} does not record. ${hint}${quotes}`;
  }
}
