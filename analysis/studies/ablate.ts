import { type AblationStudy, bansOf } from '../../batch/experiment/studies/ablate.ts';
import { type PlayedGame, readPlayedGames } from '../findings/played-games.ts';
import { SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import type { Analysis } from '../judge-batch.ts';
import { Design } from '../statistics/design.ts';
import {
  clearAmong,
  clearSign,
  type EffectEstimate,
  intervalAt,
  rounded,
  roundedInterval,
} from '../statistics/effects.ts';
import type { Interval } from '../statistics/intervals.ts';
import { randomisedEffects } from '../statistics/randomised.ts';
import { counted } from '../wording.ts';

// What `--json` prints. Fields are only ever added.
declare module '../results.ts' {
  interface BatchResult {
    /** From the most valuable name to the least. */
    ablation?: Ablation[];
    ablation_notes?: string[];
  }
}

export interface Ablation {
  kind: string;
  name: string;
  /** The points that a seat gains by being allowed it. Null if no seed banned it for one side alone. */
  value: number | null;
  /** At 95%, for this name alone. It holds any ending of the capped games. */
  interval: Interval;
  /** Whether it is beyond luck, allowing for the number of names. */
  clear: boolean;
}

type Game = Pick<PlayedGame, 'seed' | 'winners' | 'isUnknown'>;

/** Compares each seat's points in a seed's two matches, which differ only in their bans. */
export class AblationModel {
  private readonly design: Design;
  /** By name, how far the games with no known winner could move its score. */
  private readonly unknown: Float64Array;
  unknownGames = 0;

  constructor(
    private readonly study: AblationStudy,
    private readonly seats: number,
  ) {
    [this.design, this.unknown] = [new Design(study.names.length), new Float64Array(study.names.length)];
  }

  add(drawn: Game, mirrored: Game): void {
    const { study, seats, design } = this;
    const sides = study.isShared ? 1 : seats;
    // What one side gains, its rivals lose between them.
    const scale = sides > 1 ? 1 - 1 / sides : 1;
    const pointsIn = ({ winners }: Game, seat: number): number =>
      winners.length === 0 && sides === 2 ? 0.5 : Number(winners.includes(seat));
    const unknown = Number(drawn.isUnknown) + Number(mirrored.isUnknown);
    const [here, there] = [false, true].map((isMirrored) => bansOf(study, drawn.seed, isMirrored, seats));
    const moved = new Set<number>();
    for (let seat = 0; seat < sides; seat++) {
      for (const [own, other, sign] of [
        [there, here, 1],
        [here, there, -1],
      ] as const) {
        const both = new Set(other[seat]);
        for (const name of own[seat].filter((banned) => !both.has(banned))) {
          design.add(name, sign);
          moved.add(name);
        }
      }
      design.endRow(scale * (pointsIn(drawn, seat) - pointsIn(mirrored, seat)));
    }
    design.endStratum(drawn.seed);
    for (const name of moved) this.unknown[name] += unknown * scale;
    this.unknownGames += unknown;
  }

  effects(): (EffectEstimate | undefined)[] {
    const { design } = this;
    const moved = new Float64Array(design.columns);
    for (const entry of design.entries.values.subarray(0, design.entries.length)) moved[entry < 0 ? ~entry : entry]++;
    return randomisedEffects(design)(1).map((effect, name) => {
      const bound = this.unknown[name] / moved[name];
      return effect && { ...effect, unknown: [bound, bound] };
    });
  }

  results(): Ablation[] {
    const { content: kind, names } = this.study;
    const all = this.effects().map(
      (effect, at): Ablation => ({
        ...{ kind, name: names[at], value: effect ? rounded(effect.value) : null },
        interval: effect ? roundedInterval(intervalAt(effect, SHOWN_CONFIDENCE)) : [null, null],
        clear: effect !== undefined && clearSign(effect, clearAmong(names.length)) !== 0,
      }),
    );
    return all.sort((a, b) => (b.value ?? -9) - (a.value ?? -9));
  }
}

export const analyseAblation: Analysis = async ({ scope }) => {
  const { study, variants } = scope.batch.experiment;
  if (study?.kind !== 'ablate') return undefined;
  const [plain, mirrored] = variants;
  const model = new AblationModel(study, plain.players.length);
  await scope.forEachWindow(scope.queries.shape.seats, async (window) => {
    const games = [...(await readPlayedGames(scope, [window])).values()].sort((a, b) => a.seed - b.seed);
    const keyOf = ({ seed, rotation }: PlayedGame): string => `${seed} ${rotation}`;
    const drawn = new Map(games.filter(({ variant }) => variant === plain.name).map((game) => [keyOf(game), game]));
    for (const game of games) {
      const twin = game.variant === mirrored.name && drawn.get(keyOf(game));
      if (twin) model.add(twin, game);
    }
  });
  const { unknownGames } = model;
  return {
    ablation: model.results(),
    ablation_notes:
      unknownGames > 0
        ? [
            `The winner of ${counted(unknownGames, 'game is', 'games is')} unknown, and the intervals allow for any. Raise the turn limit or, if it is a rule of the game, set capped_games: draw.`,
          ]
        : [],
  };
};
