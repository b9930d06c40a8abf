import { join } from 'node:path';
import { projectRoot } from './cli.ts';
import { runPlanted } from './planted.ts';

export const elementsGame = join(projectRoot, 'tests', 'fixtures', 'elements.mjs');

export const runElements = (experiment, options = {}) => runPlanted({ game: elementsGame, ...experiment }, options);

export const sharesOf = ({ matrix }) => Object.fromEntries(matrix.equilibrium.map(({ name, share }) => [name, share]));
