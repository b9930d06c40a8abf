import { basename, dirname, extname, resolve } from 'node:path';
import { z } from 'zod';
import type { Game, Setup } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { effectiveKnobs, type KnobValues } from '../../sim/core/knobs.ts';
import { DEFAULT_GAME } from '../games/catalogue.ts';
import { type GameSource, resolveGameSource } from '../games/game-source.ts';
import { loadGame } from '../games/load-game.ts';
import { countMatches } from '../run/plan.ts';
import { concealed, concealedSource } from '../secrets/concealed.ts';
import { filledOptions } from '../secrets/filled-game.ts';
import { redact } from '../secrets/redact.ts';
import { Vault } from '../secrets/variables.ts';
import { DEFAULTS, type Experiment, type Judging, type Variant } from './experiment.ts';
import { resolveExploiting } from './exploiting.ts';
import { resolveJudging } from './judging.ts';
import { resolveKnobSettings } from './knob-settings.ts';
import { LIMITS } from './limits.ts';
import { playerProblem } from './players.ts';
import { type ExperimentFile, experimentSchema, type GatesFile, gameSchema } from './schema.ts';
import { resolveSeeds } from './seeds.ts';
import { Source } from './source.ts';
import { drawsSettings, playsInRounds } from './study.ts';
import { resolveTuning } from './tuning.ts';
import { resolveUntilDecided, withSeedsReached } from './until-decided.ts';
import { resolveVariants } from './variants.ts';

/** The summary of an experiment that would otherwise show no figure at all. */
const FIRST_LOOK = [
  { name: 'game length', median: 'turns' },
  { name: 'seat 0 wins', share: 'list_contains(winners, 0)' },
  { name: 'nobody wins', share: 'len(winners) = 0' },
];

/** What flags can change in an experiment. Paths in them are relative to the working folder. */
export interface Overrides {
  name?: string;
  game?: string;
  data?: string;
  seeds?: ExperimentFile['seeds'];
  turnLimit?: number;
  players?: ExperimentFile['players'];
  set?: Readonly<Record<string, number | boolean>>;
}

export interface LoadedExperiment {
  experiment: Experiment;
  game: Game;
  /** The folder that the experiment's paths start from. */
  folder: string;
  /** The file's own `match_timeout`, if it has one. */
  statedTimeout?: number;
}

export function openSource(input: string | object, what: string, listKey?: string): Source {
  if (input instanceof Source) return input;
  if (typeof input !== 'string') return Source.ofObject(what, input);
  if (/\.[cm]?[jt]sx?$/.test(input)) {
    throw new InputError(`${input}: this is a module, not a YAML or JSON file. To play it, pass --game ${input}.`);
  }
  return Source.ofFile(input, listKey);
}

function applyOverrides(source: Source, { name, seeds, turnLimit, players, set }: Overrides): void {
  for (const [key, value] of Object.entries({ name, seeds, turn_limit: turnLimit, players })) {
    if (value !== undefined) source.override([key], value, `--${key.replace('_', '-')}`);
  }
  for (const [knob, value] of Object.entries(set ?? {})) source.override(['set', knob], value, '--set');
}

/** Runs `work`, and puts a place before the message of any InputError from it. */
async function at<Result>(place: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

async function resolveGame(source: Source, folder: string, overrides: Overrides): Promise<GameSource> {
  const file = source.parse(z.object({ game: gameSchema.optional(), data: experimentSchema.shape.data }));
  const named = await (overrides.game === undefined
    ? at(source.place(['game']), () => resolveGameSource(file.game ?? DEFAULT_GAME, folder))
    : at('--game', () => resolveGameSource(overrides.game as string, process.cwd())));
  const data = overrides.data === undefined ? file.data && resolve(folder, file.data) : resolve(overrides.data);
  return { ...named, data };
}

/** What the game is given to check, before a variant is played. */
export function setupOfVariant(
  experiment: Experiment,
  { players, set }: Variant,
  game: Game,
  tried?: KnobValues,
): Setup {
  return {
    knobs: effectiveKnobs(game.givenKnobs ?? game.knobs, experiment.set, tried, set),
    players: players.map(({ ai }) => ai),
    options: players.map(({ options }) => options),
    turnLimit: experiment.turnLimit ?? DEFAULTS.turnLimit,
  };
}

/** Whether the game accepts these knob values over the experiment's, in every variant. */
export function acceptsKnobs(experiment: Experiment, game: Game, set: KnobValues): boolean {
  // The two halves of a study that draws its settings are alike.
  const variants = experiment.variants.slice(0, drawsSettings(experiment) ? experiment.variants.length / 2 : undefined);
  return acceptsSetups(
    game,
    variants.map((variant) => setupOfVariant(experiment, variant, game, set)),
  );
}

export function acceptsSetups(game: Game, setups: readonly Setup[]): boolean {
  try {
    for (const setup of setups) game.checkSetup?.(setup);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The `recordEvery` that stores only each match's last turn, unless a metric or gate needs others. */
export function lastTurnOnly({ seatMetrics, gates, summary, turnLimit }: Experiment): number | undefined {
  const needsTurns =
    seatMetrics.some(({ reducer }) => reducer !== 'events') ||
    [...gates, ...summary].some(({ atTurn }) => atTurn !== undefined);
  return needsTurns || !turnLimit || turnLimit === 1 ? undefined : turnLimit;
}

/** @param name Begins the message, if the game refuses a variant's players or knobs. */
export async function checkSetups(name: string, experiment: Experiment, game: Game): Promise<void> {
  for (const variant of experiment.variants) {
    const place = experiment.variants.length > 1 ? `${name}, variant "${variant.name}"` : name;
    for (const { ai, options } of variant.players) {
      const problem = playerProblem(
        { ai, options: filledOptions(options, game.players?.[ai], experiment.game.variables) },
        game,
      );
      if (problem) throw new InputError(`${place}: ${redact(problem.text)}`);
    }
    await at(place, () => game.checkSetup?.(setupOfVariant(experiment, variant, game)));
  }
}

/** Reads and checks an experiment: a file, an object with a file's keys, or else the game's default one. */
export async function loadExperiment(
  input: string | ExperimentFile | Source | undefined,
  overrides: Overrides = {},
  folder = typeof input === 'string' ? dirname(resolve(input)) : process.cwd(),
): Promise<LoadedExperiment> {
  const given = openSource(input ?? {}, 'the experiment');
  given.parse(experimentSchema);
  const vault = new Vault();
  const gameSource = concealedSource(await resolveGame(given, folder, overrides), vault);
  // A process has no file of its own for an error to name.
  const load = (): Promise<Game> => loadGame({ ...gameSource, variables: vault });
  const game = await (gameSource.kind === 'process' ? at(given.place(['game']), load) : load());

  const source = input ? given : Source.ofObject(`${game.name}'s default experiment`, game.defaultExperiment ?? {});
  applyOverrides(source, overrides);
  const summary = game.summary ?? (source.value.gates ? undefined : FIRST_LOOK);
  if (summary && !source.value.summary) source.override(['summary'], summary, `${game.name}'s summary`);
  const file = source.parse(experimentSchema);
  const [set, judging] = [resolveKnobSettings(source, ['set'], file.set, game), resolveJudging(source, file)];
  const played = resolveVariants(source, file, { game, set, gates: judging.gates.map(({ name }) => name) });
  const experiment: Experiment = {
    name: file.name ?? (typeof input === 'string' ? basename(input, extname(input)) : game.name),
    game: gameSource,
    seeds: resolveSeeds(source, file.seeds ?? (drawsSettings(played) ? DEFAULTS.drawnSeeds : DEFAULTS.seeds)),
    turnLimit: file.turn_limit ?? DEFAULTS.turnLimit,
    matchTimeout: file.match_timeout ?? DEFAULTS.matchTimeout,
    recordEvery: file.record_every === 1 ? undefined : file.record_every,
    set,
    ...played,
    tune: resolveTuning(source, file, game, set),
    exploit: resolveExploiting(source, file, game),
    ...judging,
  };
  if (drawsSettings(experiment) && file.record_every === undefined) experiment.recordEvery = lastTurnOnly(experiment);
  if (playsInRounds(experiment) && file.until_decided) {
    throw source.fault(
      ['until_decided'],
      `${experiment.study?.kind} shares out its own seeds. Remove until_decided, and raise seeds.`,
    );
  }
  if (experiment.rotateSeats && experiment.variants.some(({ players }) => players.length > 2))
    experiment.shuffleSeats = true;
  if (file.until_decided)
    experiment.untilDecided = resolveUntilDecided(source, file.until_decided.max_seeds, experiment);
  const matches = countMatches(withSeedsReached(experiment));
  if (matches > LIMITS.matchesPerBatch) {
    const problem = `this makes ${matches} matches, and a batch holds at most ${LIMITS.matchesPerBatch}. Use fewer seeds.`;
    throw source.fault([file.until_decided ? 'until_decided' : 'seeds'], problem);
  }
  const stored = concealed(experiment, vault);
  // A machine that only hands matches out need not have the variables.
  if (![...vault.values()].includes(undefined)) await checkSetups(source.name, stored, game);
  return { experiment: stored, game, folder, statedTimeout: file.match_timeout };
}

/** Reads the metrics and gates of a gates file, or of a whole experiment file. */
export function loadJudging(input: string | GatesFile): Judging {
  const source = openSource(input, 'the gates', 'gates');
  const judging = resolveJudging(source, source.parse(experimentSchema));
  if (judging.gates.length === 0 && !judging.matrix)
    throw source.fault(['gates'], 'there are no gates here. List them under "gates".');
  return judging;
}
