import { join } from 'node:path';
import { loadExperiment } from '../../batch/experiment/load.ts';
import { playMatch } from '../../batch/match/play-match.ts';
import { setupOf } from '../../batch/runner/job.ts';
import { projectRoot } from './cli.ts';
import { scratchFolder } from './scratch.ts';

export const fixtureGame = (name) => join(projectRoot, 'tests', 'fixtures', 'games', name);
export const example = (path) => join(projectRoot, 'examples', path);

/** The path of a module with this source, in a folder of its own with any other files. */
export function writeModule(source, files = {}, name = 'game.mjs') {
  return join(scratchFolder({ ...files, [name]: source }), name);
}

/** The race fixture with some keys replaced. `preamble` stands at the top of the module. */
export function raceWith(keys, preamble = '') {
  const race = JSON.stringify(fixtureGame('race.mjs'));
  return writeModule(`import race from ${race};\n${preamble}\nexport default { ...race, ${keys} };`);
}

/** Loads an experiment. `play` plays one of its seeds on this thread. */
export async function openGame(experimentOrFile) {
  const { experiment, game } = await loadExperiment(experimentOrFile);
  const play = (seed = 1, frame = undefined, banned = undefined) =>
    playMatch(game, setupOf(experiment, game, { variant: 'base', seed, rotation: 0, banned }), frame);
  return { game, play };
}

/** How many of seeds 1 to `seeds` a seat wins. */
export async function countWins(experiment, seat, seeds) {
  const { play } = await openGame(experiment);
  let wins = 0;
  for (let seed = 1; seed <= seeds; seed++) wins += Number((await play(seed)).winners.includes(seat));
  return wins;
}

/** One of the classic games as a module, with some keys replaced. They know it as `base`. */
export function classic(name, keys = '') {
  const file = JSON.stringify(fixtureGame('classics.mjs'));
  return writeModule(`import { ${name} as base } from ${file};\nexport default { ...base, ${keys} };`);
}

/** The records of seeds 1 to `seeds`. */
export async function playSeeds(experiment, seeds) {
  const { play } = await openGame(experiment);
  const records = [];
  for (let seed = 1; seed <= seeds; seed++) records.push(await play(seed));
  return records;
}
