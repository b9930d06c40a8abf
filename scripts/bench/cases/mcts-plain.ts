import { createRequire } from 'node:module';
import { PlainSearchRules } from '../../../ai/search/plain-search.ts';
import { Random } from '../../../sim/core/random.ts';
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

function ourSearch(): Sampler {
  const rng = new Random(1, 'dice');
  const context = { knobs: {}, seats: 2, players: [], options: [], turnLimit: 42, rng, event: () => {} };
  const rules = new PlainSearchRules(plainConnectFour, context);
  return openingSearch(rules, { ...rules.create(), state: plainConnectFour.setup(context) }, 100);
}

export default async function measure(): Promise<Figure[]> {
  const rates = await compare(ourSearch(), await boardgameBot(), ROUNDS);
  return [
    {
      name: "plain-object Connect Four, against boardgame.io's MCTSBot",
      value: rates.ratio,
      unit: '×',
      atLeast: 200,
      detail: describeRates(rates, 'iterations/s'),
    },
  ];
}
