// What people call things in their logs. Patterns are matched against `plainName`.

export interface Word {
  text: string;
  start: number;
  end: number;
}

/** The words and numbers in a name, in lower case: p0_totalGold has p, 0, total and gold. */
export function wordsOf(name: string): Word[] {
  return [...name.matchAll(/\d+|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{L}+/gu)].map(({ 0: text, index }) => ({
    text: text.toLowerCase(),
    start: index,
    end: index + text.length,
  }));
}

export const plainName = (name: string): string =>
  wordsOf(name)
    .map(({ text }) => text)
    .join('_');

const anyOf = (choices: string): RegExp => new RegExp(`^(?:${choices})$`);

const ENDING = '(?:(?:game|match|battle|fight|final|end|result|outcome|summary|details|info|meta|metadata|stats)_)*';
const WRAPPER = '(?:(?:details|info|meta|metadata|config|setup|header)_)*';
const NUMBERED = '(?:id|uuid|no|nr|num|number|index|idx|seed)';
const STEPS = '(?:turn|move|ply|plie|play|round|step|tick)';
const PLAYER_WORDS = 'agent|bot|ai|engine|strategy|policy|model|algorithm|algo';
const SEAT_WORDS = 'p|player|seat|agent|team|bot|ai|side|engine';

/** Each list is in order of preference. */
export const NAMES = {
  game: [
    anyOf(`${WRAPPER}(?:game|match)(?:_?${NUMBERED})?`),
    anyOf(`(?:run|episode|session)(?:_?${NUMBERED})?`),
    anyOf(`(?:battle|duel|trial|sim|simulation)(?:_?${NUMBERED})?`),
  ],
  /** In a table with a row for each seat, these may as well number rows, turns or players. */
  gameOfRecord: [anyOf(`round_${NUMBERED}|id|uuid`)],
  seed: [anyOf(`${ENDING}(?:(?:random|rng|map|run|config)_)?seed`)],
  length: [
    anyOf(`${ENDING}(?:(?:total|actual|num|n|nb|number_of|last)_?)?turns?(?:_?(?:count|played|taken))?`),
    anyOf(`${ENDING}(?:total|actual|num|n|nb|number_of)_?${STEPS}s|${ENDING}${STEPS}s?_?(?:count|played|taken)`),
    anyOf(`${ENDING}(?:${STEPS}s|length)|episode_length`),
  ],
  step: [anyOf(`(?:${STEPS}|day|frame|floor|timestep|t)(?:_?${NUMBERED})?`)],
  seat: [anyOf(`(?:seat|player|agent|side)_?${NUMBERED}|side|colou?r|slot|(?:played|playing|plays)_as`)],
  first: [anyOf('(?:(?:went|goes|is|as|moved|moves|played|plays|going|playing)_)?(?:first|white)|on_(?:the_)?play')],
  player: [anyOf('(?:(?:player|agent|bot|ai|engine)_)?name'), anyOf(`${PLAYER_WORDS}|team`)],
  winner: [
    anyOf(`${ENDING}(?:winner|winning|victor)_(?:player_)?(?:seat|index|idx|side|colou?r|position)`),
    anyOf(
      `${ENDING}(?:winners?|victor|won_by|who_won|(?:${SEAT_WORDS})_winner|(?:winner|winning)_(?:id|name|${SEAT_WORDS})(?:_(?:id|name))?)`,
    ),
    anyOf(`(?:winner|winning)_(?:strategy|policy|model|algorithm|deck|faction|class|hero|character|role)`),
  ],
  result: [anyOf(`${ENDING}(?:result|outcome)`)],
  won: [anyOf(`${ENDING}(?:(?:is|has|did)_)?(?:won|wins?|winner|victory|victorious|success)`)],
  drawn: [anyOf(`${ENDING}(?:is_)?(?:draws?|drawn|ties?|tied)`)],
  capped: [anyOf(`${ENDING}(?:is_)?(?:truncated|timed_out|timeout|hit_(?:turn_)?(?:cap|limit))`)],
  reason: [
    anyOf(`${ENDING}(?:(?:win|victory|termination|terminal|ending|stop)_)?reason|termination`),
    anyOf(`${ENDING}(?:win|victory|end)_(?:type|condition)`),
  ],
  rank: [anyOf(`${ENDING}(?:rank|placement|place|finish)`)],
  payoff: [anyOf(`${ENDING}(?:payoffs?|rewards?|returns?)`)],
} satisfies Record<string, RegExp[]>;

/** A seat's column that gives its colour, or its team. */
export const PLAYS_AS = [anyOf('side|colou?r|symbol|mark|piece|(?:played|playing|plays)_as')];
export const TEAM = [anyOf(`team(?:_?${NUMBERED}|_name)?`)];
/** Where such a column varies, the order of a game's other columns is not that of play. */
export const TELLS_ORDER = anyOf(
  `(?:first|starting|start|opening)_(?:${SEAT_WORDS}|mover|to_move|turn)(?:_\\w+)?|starter|first|who_(?:starts|started)|\\w+_(?:first|starts|started)|(?:\\w+_)?(?:swap|swapped|flipped|reversed)(?:_(?:sides|seats|colou?rs))?|\\w+_(?:is|as|plays|played)_(?:white|black|x|o)`,
);

/** So do these, if they have a few values. */
export const MAY_TELL_ORDER = /(?:^|_)(?:colou?r|side|seat|position|order|white|black)$/;
/** A column that only a position within a game has. */
export const OF_A_POSITION = anyOf(
  '(?:current|active|next)_(?:player|side)(?:_turn)?|(?:(?:player|side)_)?to_(?:move|play)|(?:player|whose)_turn|mover|(?:(?:chosen|best)_)?(?:move|action)',
);

export function isNamed(name: string, patterns: readonly RegExp[]): boolean {
  const plain = plainName(name);
  return patterns.some((pattern) => pattern.test(plain));
}

/** Before a number, these say that it is a seat's. */
export const SEAT_WORD = anyOf(SEAT_WORDS);
/** A key that holds a list or a mapping of seats. */
export const HOLDS_SEATS = anyOf(
  '(?:\\w+_)?(?:players|seats|agents|teams|sides|bots|participants|contestants|standings|rankings)|(?:player|seat|agent|team)s?_\\w*(?:s|data|info)|(?:per|by)_(?:player|seat)',
);
/** One that holds their players' names. */
export const HOLDS_PLAYERS = anyOf(`${WRAPPER}(?:${PLAYER_WORDS}|player|name)s`);
/** Such a list is in order of finish, not of play. */
export const IS_SORTED = /standings|rankings|results/;
/** A column that says which build played. */
export const VERSION = /(?:^|_)(?:version|ver|patch|release|build)$/;
export const AGGREGATE = anyOf('total|sum|avg|average|mean|median|max|min|diff|num|n|winner|loser|game|match');
export const TOTALS = /^\W*(?:(?:grand )?totals?|sum|summary|averages?|avg|mean|overall)\b/i;

/** Sides whose names tell seats apart. The first few give an order of play. */
export const ORDERED_SIDES = ['first second third fourth', 'white black', 'x o'].map((sides) => sides.split(' '));
export const OTHER_SIDES = [
  'red blue green yellow orange purple black white',
  'north south east west',
  'home away',
  'left right',
  'attacker defender',
].map((sides) => sides.split(' '));
export const OPPONENT = anyOf('opponent|opp|enemy|villain|rival|vs|against');
export const VERSUS = /[\s_-]+vs?\.?[\s_-]+/i;
export const LOSER = anyOf('loser|looser');

export const DRAW = anyOf('draw|drawn|tie|tied|stalemate|remis|nobody|neither|none|no_winner|no_one|1_2_1_2|0_5_0_5');
export const AT_LIMIT = anyOf(
  'capped|truncated|time_?out|timed_out|max_?(?:turn|move|plie|round|step)s?(?:_reached)?|(?:turn|move|round|step|time)_?(?:limit|cap)(?:_reached)?',
);
/** Anywhere in a text, these say that something broke. */
export const FAILURE = /(?:^|_)(?:error|exception|traceback|crash|crashed|failed|aborted|killed|disconnected)(?:_|$)/;
export const UNFINISHED = anyOf(
  'unfinished|unterminated|incomplete|ongoing|in_progress|running|unknown|undecided|error|crash|crashed|aborted|abandoned|unrecorded',
);
