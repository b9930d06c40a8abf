import { createRequire } from 'node:module';
import { openPlainTable } from '../../../ai/search/plain-game.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, cpuSampler, describeRates, type Figure, type Sampler } from '../measure.ts';
import { ITERATIONS, openingSearch } from '../opening-search.ts';
import { type boardgameConnectFour, plainConnectFour } from '../plain-connect-four.ts';

/** One search takes its bot seconds. */
const ROUNDS = 3;

async function boardgameBot(): Promise<Sampler> {
  const require = createRequire(import.meta.url);
  // A second instance of the module, so that V8 does not compile our copy of the game for boardgame.io's proxies.
  const apart = await import(new URL('../plain-connect-four.js?apart', import.meta.url).href);
  const game: typeof boardgameConnectFour = apart.boardgameConnectFour;
  const opening = require('boardgame.io/internal').InitializeGame({ game, numPlayers: 2 });
  const { MCTSBot } = require('boardgame.io/ai');
  const bot = new MCTSBot({ game, enumerate: game.ai.enumerate, seed: 1, iterations: ITERATIONS });
  return cpuSampler(() => bot.play(opening, '0').then(() => ITERATIONS));
}

export default async function measure(): Promise<Figure[]> {
  const ours = openingSearch((context) => openPlainTable(plainConnectFour, context), 100);
  const againstC = await compare(ours, cBaseline());
  const againstBot = await compare(ours, await boardgameBot(), ROUNDS);
  return [
    {
      name: 'plain-object Connect Four, against C',
      value: againstC.ratio,
      unit: '×',
      atLeast: 0.1,
      detail: describeRates(againstC, 'iterations/s'),
    },
    {
      name: "the same, against boardgame.io's MCTSBot",
      value: againstBot.ratio,
      unit: '×',
      atLeast: 200,
      detail: describeRates(againstBot, 'iterations/s'),
    },
  ];
}
