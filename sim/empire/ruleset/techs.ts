import { BRANCHES, type TechData } from '../schema/content.ts';

export interface Tech {
  readonly index: number;
  readonly id: string;
  readonly branch: number;
  readonly tier: number;
  readonly cost: number;
  readonly legendary: boolean;
  readonly requires: readonly number[];
  /** The techs that require it. */
  readonly leadsTo: readonly number[];
}

/** The place of an id in its list, or -1 when there is no id. */
export function indexOfId(list: readonly { readonly id: string }[], id: string | undefined): number {
  return list.findIndex((entry) => entry.id === id);
}

export function compileTechs(techs: readonly TechData[]): Tech[] {
  return techs.map((tech, index) => ({
    index,
    id: tech.id,
    branch: BRANCHES.indexOf(tech.branch),
    tier: tech.tier,
    cost: tech.cost,
    legendary: tech.legendary ?? false,
    requires: tech.requires.map((id) => indexOfId(techs, id)),
    leadsTo: techs.flatMap((other, at) => (other.requires.includes(tech.id) ? [at] : [])),
  }));
}
