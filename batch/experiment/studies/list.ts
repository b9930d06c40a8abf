// Every kind of study, under its key in an experiment file.

export { ablate } from './ablate.ts';
export { levers } from './levers.ts';
export { matchups } from './matchups.ts';
export { screen } from './screen.ts';
export { sweep } from './sweep.ts';
