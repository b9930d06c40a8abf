// Every analysis that a judged batch may have, with its section. Those in one place come in the order of their names.

export { ablate } from './ablate.ts';
export { content } from './content.ts';
export { levers } from './levers.ts';
export { matchups } from './matchups.ts';
export { screen } from './screen.ts';
export { sweep } from './sweep.ts';
