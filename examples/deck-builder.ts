// A deck-building duel, with hidden hands. On your turn your hand is played: its attack hits the rival, less the guard
// in the rival's hand, and its coins buy cards from the market. Then you draw a new hand, which the rival cannot see.
import { type ActionContext, defineGame } from 'autoplay-harness';

interface Card {
  cost: number;
  coins?: number;
  attack?: number;
  heal?: number;
  /** More cards are drawn and played at once. */
  draw?: number;
  /** Blocks attack while the card waits in a hand. */
  guard?: number;
  /** A starting card that was played this turn may leave the game. */
  scrap?: number;
}

const STARTERS: Record<string, Card> = { penny: { cost: 0, coins: 1 }, knife: { cost: 0, attack: 1 } };
const MARKET: Record<string, Card> = {
  pedlar: { cost: 1, coins: 2 },
  urchin: { cost: 1, attack: 2 },
  lookout: { cost: 1, coins: 1, guard: 2 },
  herbalist: { cost: 1, coins: 1, heal: 2 },
  sweeper: { cost: 2, coins: 1, scrap: 1 },
  courier: { cost: 2, coins: 1, draw: 1 },
  slinger: { cost: 2, attack: 3 },
  porter: { cost: 2, coins: 2, guard: 1 },
  nurse: { cost: 2, coins: 1, heal: 3 },
  trader: { cost: 3, coins: 3 },
  archer: { cost: 3, attack: 4 },
  scout: { cost: 3, attack: 2, draw: 1 },
  smuggler: { cost: 3, coins: 2, attack: 2 },
  sentry: { cost: 3, attack: 2, guard: 3 },
  smelter: { cost: 4, attack: 3, scrap: 1 },
  scribe: { cost: 4, draw: 2 },
  lancer: { cost: 4, attack: 5 },
  abbot: { cost: 4, coins: 2, heal: 4 },
  goldsmith: { cost: 4, coins: 3, guard: 2 },
  banker: { cost: 5, coins: 5 },
  ranger: { cost: 5, attack: 4, draw: 1 },
  paladin: { cost: 5, attack: 4, heal: 3 },
  mason: { cost: 5, coins: 2, guard: 6 },
  catapult: { cost: 6, attack: 8 },
  oracle: { cost: 6, heal: 3, draw: 2 },
  warden: { cost: 6, attack: 5, guard: 4 },
  admiral: { cost: 7, attack: 5, draw: 2 },
  dragon: { cost: 8, attack: 11 },
};
const CARDS = { ...STARTERS, ...MARKET };
const COPIES = 3;
const HAND = 5;
const STALLS = 5;
/** After this many, each turn adds to every attack, so that two healers cannot stall. */
const CALM_TURNS = 40;

interface Player {
  health: number;
  deck: string[];
  hand: string[];
  discard: string[];
}

interface Duel {
  players: Player[];
  /** The face-down cards that refill the market. */
  supply: string[];
  market: string[];
  /** The cards, coins and scraps of the turn in progress. */
  played: string[];
  coins: number;
  scraps: number;
  turns: number;
}

type Action = `buy ${string}` | `scrap ${string}` | 'end';
type Context = Pick<ActionContext, 'rng' | 'event'>;

const toMove = ({ turns }: Duel): number => turns % 2;
const cardOf = (action: Action): string => action.slice(action.indexOf(' ') + 1);
const copies = (name: string, count: number): string[] => new Array(count).fill(name);

function draw(player: Player, count: number, { rng }: Context): void {
  for (let left = count; left > 0; left--) {
    if (player.deck.length === 0) player.deck = rng.shuffle(player.discard.splice(0));
    const card = player.deck.pop();
    if (card) player.hand.push(card);
  }
}

function playHand(duel: Duel, context: Context): void {
  const seat = toMove(duel);
  const player = duel.players[seat];
  const rival = duel.players[1 - seat];
  let damage = -rival.hand.reduce((guard, name) => guard + (CARDS[name].guard ?? 0), 0);
  for (let name = player.hand.pop(); name; name = player.hand.pop()) {
    const card = CARDS[name];
    duel.played.push(name);
    duel.coins += card.coins ?? 0;
    duel.scraps += card.scrap ?? 0;
    damage += card.attack ?? 0;
    player.health += card.heal ?? 0;
    draw(player, card.draw ?? 0, context);
  }
  rival.health -= Math.max(0, damage + Math.max(0, duel.turns - CALM_TURNS));
}

function endTurn(duel: Duel, context: Context): void {
  const player = duel.players[toMove(duel)];
  player.discard.push(...duel.played.splice(0));
  draw(player, HAND, context);
  duel.coins = duel.scraps = 0;
  duel.turns++;
  playHand(duel, context);
}

export default defineGame({
  name: 'deck-builder',
  version: '1',
  knobs: {
    health: { default: 40, min: 10, max: 100, step: 5, integer: true },
    first_hand: { default: 3, min: 1, max: HAND, integer: true, description: "The first player's opening cards." },
  },
  content: { bought: Object.keys(MARKET) },
  defaultExperiment: { players: ['buyer', 'buyer'], seeds: 1000 },

  setup(context): Duel {
    const { rng, knobs } = context;
    const players = [knobs.first_hand, HAND].map((cards) => {
      const deck = rng.shuffle([...copies('penny', 8), ...copies('knife', 2)]);
      return { health: knobs.health, hand: deck.splice(0, cards), deck, discard: [] };
    });
    const supply = rng.shuffle(Object.keys(MARKET).flatMap((name) => copies(name, COPIES)));
    const duel = { players, market: supply.splice(0, STALLS), supply, played: [], coins: 0, scraps: 0, turns: 0 };
    playHand(duel, context);
    return duel;
  },
  toMove,
  turn: ({ turns }) => 1 + (turns >> 1),

  actions({ market, played, coins, scraps }) {
    const actions: Action[] = ['end'];
    for (const [stall, name] of market.entries()) {
      if (CARDS[name].cost <= coins && market.indexOf(name) === stall) actions.push(`buy ${name}`);
    }
    if (scraps > 0) for (const name in STARTERS) if (played.includes(name)) actions.push(`scrap ${name}`);
    return actions;
  },

  apply(duel, action: Action, context) {
    if (action === 'end') return endTurn(duel, context);
    const seat = toMove(duel);
    const name = cardOf(action);
    if (action.startsWith('scrap')) {
      duel.played.splice(duel.played.indexOf(name), 1);
      duel.scraps--;
      return;
    }
    duel.market.splice(duel.market.indexOf(name), 1, ...duel.supply.splice(-1));
    duel.coins -= CARDS[name].cost;
    duel.players[seat].discard.push(name);
    context.event({ kind: 'bought', seat, name });
  },

  outcome({ players }) {
    const loser = players.findIndex(({ health }) => health <= 0);
    return loser < 0 ? undefined : { winners: [1 - loser], reason: 'knockout' };
  },
  metrics: ({ players }, seat) => ({ health: players[seat].health }),

  // Everybody knows which cards each player owns, so the three pools are dealt apart.
  hidden: ({ players, supply }, seat) => ({
    own: [players[seat].deck],
    rival: [players[1 - seat].hand, players[1 - seat].deck],
    supply: [supply],
  }),

  bans: ['bought'],
  contentOf: (_duel, action) => (action.startsWith('buy') ? { kind: 'bought', name: cardOf(action) } : undefined),

  players: {
    buyer: {
      description: 'Scraps when it can, and buys the dearest card that it can pay for, favourites first.',
      options: {
        least_cost: { min: 0, max: 8, integer: true },
        favourites: { from: Object.keys(MARKET) },
        avoids: { from: Object.keys(MARKET) },
      },
      choose(_duel, actions, { options }) {
        let best: Action = 'end';
        let bestRank = Number(options.least_cost ?? 0) - 1;
        const { favourites = [], avoids = [] } = options as Record<string, string[]>;
        for (const action of actions) {
          if (action.startsWith('scrap')) return action;
          if (action === 'end' || avoids.includes(cardOf(action))) continue;
          const rank = CARDS[cardOf(action)].cost + (favourites.includes(cardOf(action)) ? 100 : 0);
          if (rank > bestRank) [best, bestRank] = [action, rank];
        }
        return best;
      },
    },
  },
  // Random rollouts would end most turns with coins unspent, and misjudge every card.
  mcts: { rollout: 'buyer', iterations: 300 },
});
