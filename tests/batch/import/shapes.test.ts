import { describe, expect, test } from 'vitest';
import { gamesIn, imported } from '../../support/telemetry.ts';

const jsonLines = (...objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');
const byPlayer = { gates: { gates: [{ share: 'won', by: 'player', at_most: 0.6 }] } };

test.each([
  [
    'seats inside column names',
    'round_id,winner,turns,north_left,south_left\n1,north,8,2,0\n2,south,9,0,1\n3,draw,7,0,0',
    ['north south > 0 @8', 'north south > 1 @9', 'north south > - @7 draw'],
  ],
  [
    'a side that never wins',
    'winner,plies,cat_hp,mouse_hp,total_hp\ncat,8,2,0,2\ncat,9,1,0,1',
    ['cat mouse > 0 @8', 'cat mouse > 0 @9'],
  ],
  [
    'players in columns',
    jsonLines(
      { first: 'ash', second: 'elm', winner: 'elm', reason: 'win', moves: 30 },
      { first: 'elm', second: 'ash', winner: '', reason: 'loop', moves: 18 },
    ),
    ['ash elm > 1 @30 win', 'elm ash > - @18 loop'],
  ],
  [
    'colours and a score',
    'black,white,result,moves\na,b,1-0,5\na,b,0-1,6\nb,a,1/2-1/2,7\nb,a,*,2',
    ['a b > 1 @5', 'a b > 0 @6', 'b a > - @7 draw', 'b a > - @2 unrecorded'],
  ],
  ['a side as the winner', 'black,white,result,moves\na,a,B+R,5\na,b,White wins,6', ['a a > 0 @5', 'a b > 1 @6']],
  [
    'ranks',
    'Seed,Turn,GameID,Rank(Player-1),Rank(Player-0),Name(Player-0),Name(Player-1)\n-71,0,1,2,1,tree,dice\n902,1,2,1,2,tree,dice',
    ['tree dice > 0 @0', 'tree dice > 1 @1'],
  ],
  [
    'seats from 1, and 0 for a draw',
    'player1,player2,winner,num_turns\na,b,2,5\na,b,1,6\na,b,0,7',
    ['a b > 1 @5', 'a b > 0 @6', 'a b > - @7 draw'],
  ],
  [
    'seats from 0, and -1 for a draw',
    'p0_gold,p1_gold,winner,turns\n1,2,1,5\n1,2,-1,6',
    ['? ? > 1 @5', '? ? > - @6 draw'],
  ],
  ["a seat's own word", 'agent_a,agent_b,winner,turns\nx,x,agent_b,5\nx,y,A,6', ['x x > 1 @5', 'x y > 0 @6']],
  [
    'a flag for each side',
    'X Wins,O Wins,Ties,Total Moves\n1,0,0,7\n0,1,0,8\n0,0,1,9',
    ['x o > 0 @7', 'x o > 1 @8', 'x o > - @9 draw'],
  ],
  ['a flag for one side', 'p1,p2,p1_won,turns\na,b,true,7\na,b,false,8', ['a b > 0 @7', 'a b > 1 @8']],
  [
    'columns that hold the winner',
    'champion,challenger,winner,turns\na,b,a,5\nc,a,a,6\nb,c,c,7',
    ['a b > 0 @5', 'c a > 1 @6', 'b c > 1 @7'],
  ],
  ['the same, as a result', 'champion,challenger,result,turns\na,b,a,5\nc,a,a,6', ['a b > 0 @5', 'c a > 1 @6']],
  ['a winner and a loser', 'winner,loser,turns\nzed,amy,5\namy,bob,6', ['amy zed > 1 @5', 'amy bob > 0 @6']],
  [
    'a matchup',
    'matchup,winner,turns\nzed vs amy,amy,5\nbob vs zed,bob,6\namy vs bob,draw,7',
    ['zed amy > 1 @5', 'bob zed > 0 @6', 'amy bob > - @7 draw'],
  ],
  ['only a winner', 'game,winner,moves\n1,O,6\n2,X,5\n3,Tie,9', ['x o > 1 @6', 'x o > 0 @5', 'x o > - @9 draw']],
  ['fewer seats in some games', 'p1,p2,p3,winner,turns\na,b,c,c,5\na,b,,b,6', ['a b c > 2 @5', 'a b > 1 @6']],
  [
    'an opponent',
    'agent,opponent,result,turns\nme,a,win,5\nme,b,loss,6\nme,b,draw,7',
    ['me a > 0 @5', 'me b > 1 @6', 'me b > - @7 draw'],
  ],
  [
    'an opponent and a seat',
    'game,seat,player,opponent,won,turns\n1,0,me,a,1,5\n2,1,me,a,1,6\n3,1,me,b,0,7',
    ['me a > 0 @5', 'a me > 1 @6', 'b me > 0 @7'],
  ],
  ['a list of seats', jsonLines({ players: [{ name: 'a' }, { name: 'b' }], winner: 1, turns: 5 }), ['a b > 1 @5']],
  [
    'a list of seats that say who won',
    jsonLines({
      id: 'g',
      rounds: 5,
      results: [
        { bot: 'b', rank: 1 },
        { bot: 'a', rank: 2 },
      ],
    }),
    ['a b > 1 @5'],
  ],
  [
    'lists of names and rewards',
    jsonLines({ agents: ['a', 'b'], rewards: [-1, 1], steps: 5 }, { agents: ['b', 'a'], rewards: [0, 0], steps: 6 }),
    ['a b > 1 @5', 'b a > - @6 draw'],
  ],
  [
    'a shared win',
    jsonLines(
      { players: ['a', 'b', 'c'], winners: [0, 2], turns: 5 },
      { players: ['a', 'b', 'c'], winners: [], turns: 6 },
    ),
    ['a b c > 0+2 @5', 'a b c > - @6 draw'],
  ],
  [
    'a mapping by changing names',
    jsonLines(
      { scores: { zed: 3, amy: 1 }, winner: 'zed', turns: 5 },
      { scores: { bob: 3, zed: 1 }, winner: 'bob', turns: 6 },
    ),
    ['amy zed > 1 @5', 'bob zed > 0 @6'],
  ],
  ['a row for each seat, with a winner', 'game,turn,player,winner\n1,11,red,red\n1,11,blue,red', ['blue red > 1 @11']],
  ['the same with a seat', 'game,turn,seat,winner\n1,9,0,0\n1,9,1,0\n2,9,0,1\n2,9,1,1', ['? ? > 0 @9', '? ? > 1 @9']],
  ['the same with a flag', 'game,turn,seat,winner\n1,9,0,0\n1,9,1,1\n2,9,0,1\n2,9,1,0', ['? ? > 1 @9', '? ? > 0 @9']],
  [
    'a row for each seat, with no turn',
    'match_id,agent,result\nm1,a,win\nm1,b,loss\nm2,a,draw\nm2,b,draw',
    ['a b > 0 @0+', 'a b > - @0+ draw'],
  ],
  [
    'a row for each round',
    'game,round,p0_hp,p1_hp,winner\n1,1,9,9,\n1,2,9,0,0\n2,1,9,9,\n2,2,5,5,\n2,3,0,5,1',
    ['? ? > 0 @2', '? ? > 1 @3'],
  ],
  [
    'rounds that are games',
    'round,p1,p2,winner\n1,a,b,a\n2,a,b,a\n3,a,b,a',
    ['a b > 0 @0+', 'a b > 0 @0+', 'a b > 0 @0+'],
  ],
  [
    'ids that restart',
    'game,white,black,winner,moves\n1,a,b,a,5\n2,a,b,a,6\n1,a,b,a,5\n2,a,b,b,7',
    ['a b > 0 @5', 'a b > 0 @6', 'a b > 0 @5', 'a b > 1 @7'],
  ],
  [
    'one seed in both seatings',
    'seed,player,opponent,result,turns\n1,a,b,win,5\n1,b,a,win,6',
    ['a b > 0 @5', 'b a > 0 @6'],
  ],
  ['a row of totals', 'game,white,black,winner,moves\n1,a,b,a,5\nTotal,,,,5\n\na wins,1', ['a b > 0 @5']],
  [
    'a record of totals',
    jsonLines(
      { white: 'a', black: 'b', winner: 'a', moves: 5 },
      { white: 'b', black: 'a', winner: 'a', moves: 6 },
      { games: 2, winner: 'a', wins: { a: 2 } },
    ),
    ['a b > 0 @5', 'b a > 1 @6'],
  ],
  [
    'closing records',
    jsonLines(
      { turn: 1, seat: 0 },
      { turn: 1, seat: 1 },
      { summary: { winner: 1, turns: 2, reason: 'ko' } },
      { turn: 1, seat: 0 },
      { turn: 1, seat: 1 },
      { summary: { winner: 0, turns: 1, reason: 'ko' } },
    ),
    ['? ? > 1 @2 ko', '? ? > 0 @1 ko'],
  ],
  [
    'an opening and a closing record',
    jsonLines(
      { seed: 7, players: ['a', 'b'] },
      { turn: 1, players: [{ hp: 1 }, { hp: 2 }] },
      { turn: 2, players: [{ hp: 0 }, { hp: 2 }] },
      { winner: 'b' },
    ),
    ['a b > 1 @2'],
  ],
  ['only a score', 'game,result,moves\n1,0-1,6\n2,1-0,5', ['white black > 1 @6', 'white black > 0 @5']],
  [
    'an opponent and a colour',
    'color,opponent,result,plies\nwhite,sf,win,5\nblack,sf,win,6',
    ['player sf > 0 @5', 'sf player > 1 @6'],
  ],
  ['who went first', 'went_first,won,turns\ntrue,1,5\nfalse,0,7', ['? ? > 0 @5', '? ? > 0 @7']],
  [
    'lists by seat on each turn',
    jsonLines({ turn: 1, hp: [5, 5] }, { turn: 2, hp: [0, 5] }, { winner: 1 }),
    ['? ? > 1 @2'],
  ],
  [
    'a game that lacks its winner',
    jsonLines({ cat_hp: 1, dog_hp: 0, turns: 5, winner: 'cat' }, { cat_hp: 1, dog_hp: 1, turns: 2 }),
    ['cat dog > 0 @5', 'cat dog > - @2 unrecorded'],
  ],
  [
    'a game that crashed',
    jsonLines({ game: 1, p1: 'a', p2: 'b', turns: 5, winner: 'a' }, { game: 2, error: 'x' }),
    ['a b > 0 @5', '? > - @0+ unrecorded'],
  ],
  [
    'who won, and how',
    'white,black,result,moves\na,b,Black won on time,5\na,b,Draw by rule,6',
    ['a b > 1 @5', 'a b > - @6 draw'],
  ],
  ['an ordinal', 'p1,p2,result,moves\na,b,winner2nd,5\na,b,winner1st,6', ['a b > 1 @5', 'a b > 0 @6']],
  ['goals', 'home,away,result,turns\nx,y,1-3,5\nx,y,2-2,6\nx,y,1-0,7', ['x y > 1 @5', 'x y > - @6 draw', 'x y > 0 @7']],
  [
    'a score, and the colour of one side',
    'bot_a,bot_b,a_color,result,moves\nx,y,white,1-0,5\nx,y,black,1-0,6',
    ['x y > 0 @5', 'x y > 1 @6'],
  ],
  [
    'a winning colour',
    'agent,opponent,color,winner,moves\nx,y,red,red,5\nx,y,teal,red,6',
    ['x y > 0 @5', 'x y > 1 @6'],
  ],
  [
    'a winning seat, and the seat of one side',
    'bot_a,bot_b,a_seat,winner,moves\nx,y,0,0,5\nx,y,1,0,6',
    ['x y > 0 @5', 'y x > 0 @6'],
  ],
  ['a winning column, in another seat', 'p1,p2,p1_seat,p2_seat,winner,moves\nx,y,1,0,p1,5', ['y x > 1 @5']],
  [
    "one side's reward",
    'opponent,reward,steps\nb,-1,5\nb,0,6\nb,1,7',
    ['player b > 1 @5', 'player b > - @6 draw', 'player b > 0 @7'],
  ],
  ['ids', 'p1_id,p2_id,winner_id,turns\n1,2,2,5\n2,1,2,6', ['1 2 > 1 @5', '2 1 > 0 @6']],
  ['a winner and a loser by id', 'winner,loser,turns\n7,3,5\n3,9,6', ['3 7 > 1 @5', '3 9 > 0 @6']],
  ['a winning deck', 'deck1,deck2,winning_deck,turns\na,b,a,5\nb,c,c,6', ['a b > 0 @5', 'b c > 1 @6']],
  [
    'players with the names of columns',
    'white,black,winner\nPlayer 1,Player 2,Player 2\nPlayer 2,Player 1,player 2',
    ['Player 1 Player 2 > 1 @0+', 'Player 2 Player 1 > 0 @0+'],
  ],
  [
    'another column in which winners are found',
    'red,blue,mvp,winner,turns\na,b,a,a,5\nc,d,d,d,6',
    ['a b > 0 @5', 'c d > 1 @6'],
  ],
  [
    'teams',
    jsonLines({ players: [0, 0, 1, 1].map((team) => ({ team })), winning_team: 1, turns: 3 }),
    ['? ? ? ? > 2+3 @3'],
  ],
  [
    'teams, in a row for each seat',
    'game,player,team,winner\n1,a,red,teal\n1,b,teal,teal\n1,c,teal,teal',
    ['a b c > 1+2 @0+'],
  ],
  ['ranks on a ladder', 'white,black,white_rank,black_rank,moves\na,b,3,5,9', ['a b > - @9']],
  ['a running total of draws', 'p1,p2,winner,draws,turns\na,b,draw,1,5\na,b,b,1,6', ['a b > - @5 draw', 'a b > 1 @6']],
  ['a full row of averages', 'game,p1,p2,winner,turns\n1,a,b,a,5\nAverage,a,b,a,5', ['a b > 0 @5']],
  [
    'notes beside the table',
    'game,moves,result,wins,note\n1,5,Win,,\n,,,,fast\n2,6,Loss,,',
    ['? > 0 @5', '? > - @6 loss'],
  ],
  [
    'mappings by seat, under a heading',
    jsonLines({ meta: { models: { 1: 'a', 2: 'b' }, result: { 1: 'lost', 2: 'won' }, rounds: 4 } }),
    ['a b > 1 @4'],
  ],
  [
    'a game under each key',
    jsonLines({ g1: { p1: 'a', p2: 'b', winner: 'a', turns: 5 }, g2: { p1: 'a', p2: 'b', winner: 'b', turns: 6 } }),
    ['a b > 0 @5', 'a b > 1 @6'],
  ],
  [
    'a column under each key',
    jsonLines({ p1: { 0: 'a', 1: 'c' }, p2: { 0: 'b', 1: 'b' }, winner: { 0: 'a', 1: 'b' }, turns: [5, 6] }),
    ['a b > 0 @5', 'c b > 1 @6'],
  ],
  ['a name without its aside', 'p1,p2,winner,turns\nash (v2),elm (v1),elm,5', ['ash (v2) elm (v1) > 1 @5']],
  [
    'a flag for playing White',
    'engine,opponent,engine_white,result,moves\ne,sf,true,1-0,5\ne,sf,false,1-0,6',
    ['e sf > 0 @5', 'sf e > 0 @6'],
  ],
  [
    "one side's number",
    'opponent,agent_player,winner,moves\nsf,1,1,5\nsf,2,1,6\nsf,2,2,7',
    ['player sf > 0 @5', 'sf player > 0 @6', 'sf player > 1 @7'],
  ],
  ['a score, with Black and no White', 'black,red,result,moves\na,b,1-0,5\na,b,0-1,6', ['a b > 0 @5', 'a b > 1 @6']],
  ["a winner's name beside its colour", 'p1,p2,winner,winner_color,moves\na,b,a,black,5', ['a b > 0 @5']],
  [
    '-1 until somebody wins',
    'game,turn,p0_hp,p1_hp,winner\n1,1,9,9,-1\n1,2,9,0,0\n2,1,9,9,-1\n2,2,5,5,-1',
    ['? ? > 0 @2', '? ? > - @2+'],
  ],
  [
    'no winner, beside what a broken program said',
    'p1,p2,winner,reason,turns\na,b,a,mate,5\na,b,,ValueError,6\na,b,,the referee got no answer for a minute,7\na,b,,loop,8',
    [
      'a b > 0 @5 mate',
      'a b > - @6+ ValueError',
      'a b > - @7+ the referee got no answer for a minute',
      'a b > - @8 loop',
    ],
  ],
  ['a draw or a crash', 'p1,p2,winner,turns\na,b,tie/crash,9\na,b,a,5', ['a b > - @9 unrecorded', 'a b > 0 @5']],
  ['a time-out', 'p1,p2,winner,turns\na,b,timeout,99\na,b,a,5', ['a b > - @99+ capped', 'a b > 0 @5']],
  ['a name that both seats have', 'p1,p2,winner,turns\na,a,a,9\na,b,b,5', ['a a > - @9 unrecorded', 'a b > 1 @5']],
])('%s', async (_, text, games) => {
  expect((await gamesIn(text)).lines).toEqual(games);
});

test.each([
  [
    '1 and -1',
    'x_hp,o_hp,winner\n1,0,1\n0,1,-1\n1,1,0',
    '--winners=1,-1 --draws 0',
    { winners: ['1', '-1'], draws: ['0'] },
    [[0], [1], []],
  ],
  ['0 and 1 for seats 1 and 2', 'p1,p2,winner\na,b,0\na,b,1', '--winners 0,1', { winners: ['0', '1'] }, [[0], [1]]],
  ['a word that is no seat', 'p1,p2,winner\na,b,a\na,b,cat', '--draws "cat"', { draws: ['cat'] }, [[0], []]],
  [
    'a result of nobody in particular',
    'p1,p2,result\na,b,win\na,b,loss',
    '--map winner="result" --winners=win,loss',
    { map: { winner: 'result' }, winners: ['win', 'loss'] },
    [[0], [1]],
  ],
  [
    'a side that did not win',
    'white,black,result\na,b,White resigns\na,b,Black mates\na,b,Black resigns\na,b,lag',
    "--winners A,B, and several as 'A|C,B'",
    { winners: ['Black resigns', 'White resigns|Black mates'], unfinished: ['lag'] },
    [[1], [1], [0], []],
  ],
  [
    'an ending of a solo run',
    'run,outcome,turns\n1,escaped,5\n2,eaten,6',
    "--winners 'A|B'",
    { winners: ['escaped'] },
    [[0], []],
  ],
  [
    '0 for a draw or a third seat',
    'game,winner\n1,0\n2,1\n3,2',
    '--winners 0,1,2',
    { winners: ['0', '1', '2'] },
    [[0], [1], [2]],
  ],
  [
    '0, where the last seat never wins',
    'p1,p2,p3,winner\na,b,c,0\na,b,c,1\na,b,c,2',
    '--winners 0,1,2',
    { winners: ['0', '1', '2'] },
    [[0], [1], [2]],
  ],
  [
    'a number that is a seat or a player',
    'white,black,winner\n1,2,2\n2,1,2\n2,1,1',
    '--map winner_name="winner"',
    { map: { winner_name: 'winner' } },
    [[1], [0], [1]],
  ],
  [
    'a number that is a seat or a team',
    jsonLines({ players: [0, 0, 1, 1].map((team) => ({ team })), winner: 1 }),
    '--map winning_team="winner"',
    { map: { winning_team: 'winner' } },
    [[2, 3]],
  ],
  [
    'a number, where players change places',
    'bot_a,bot_b,swapped,winner\nx,y,no,0\nx,y,yes,1',
    '--winners 0,1',
    { winners: ['0', '1'] },
    [[0], [1]],
  ],
  ['winners with no rivals', 'map,winner\nx,a\nx,b\nx,c', '--seats A,B', { seats: ['a', 'b', 'c'] }, [[0], [1], [2]]],
  [
    'a stream of events',
    jsonLines(
      { game: 1, type: 'say', turn: 1, player: 'a', text: 'hi' },
      { game: 1, type: 'say', turn: 1, player: 'b', text: 'bye' },
      { game: 1, type: 'vote', turn: 1, player: 'a' },
      { game: 1, type: 'end', winner: 'b', ranks: { a: 2, b: 1 } },
    ),
    '--only type=VALUE',
    { only: { type: 'end' } },
    [[1]],
  ],
  [
    'seats with no id',
    `bout,clan,won\n${[1, 2, 3, 4, 5].map((bout) => `${bout},a,0\n${bout},b,1`).join('\n')}`,
    '--map game="bout" and --map seat=COLUMN',
    { map: { game: 'bout', seat: 'clan' } },
    [[1], [1], [1], [1], [1]],
  ],
  [
    'seats in a column of another name',
    'game,clan,won\n1,a,0\n1,b,1',
    '--map seat=COLUMN',
    { map: { seat: 'clan' } },
    [[1]],
  ],
  [
    'ids that restart',
    'game,turn,seat,won\n1,40,0,1\n1,40,1,0\n2,50,0,1\n2,50,1,0\n1,90,0,0\n1,90,1,1',
    '--duplicates split',
    { duplicates: 'split' },
    [[0], [0], [1]],
  ],
  [
    'turns that restart',
    'turn,seat,hp,won\n1,0,5,\n1,1,5,\n2,0,5,1\n2,1,0,0\n1,0,5,\n1,1,5,\n2,0,0,0\n2,1,4,1',
    '--duplicates split',
    { duplicates: 'split' },
    [[0], [1]],
  ],
  [
    'a numbered result with no seats',
    'wQ,wS1,wS2,wA1,wA2,wA3,bA1,bA2,bA3,result\n1,2,3,4,5,6,7,8,9,1\n2,2,3,4,5,6,7,8,9,0',
    'For two sides, pass --map winner="result"',
    { map: { winner: 'result' }, winners: ['1', '0'] },
    [[0], [1]],
  ],
  [
    'a numbered result of solo runs',
    'gold,result\n5,1\n6,0',
    '--map won="result"',
    { map: { won: 'result' } },
    [[0], []],
  ],
  [
    "a result that may be a seat's number",
    'game,my_index,opp_hp,outcome\n1,0,3,0\n2,1,4,1\n3,0,5,1',
    '--map winner_seat="outcome"',
    { map: { winner_seat: 'outcome' } },
    [[0], [1], [1]],
  ],
  [
    'the same with no opponent',
    'game,seat,outcome\n1,0,0\n2,1,1\n3,0,1',
    '--map winner_seat="outcome"',
    { map: { winner_seat: 'outcome' } },
    [[0], [1], [1]],
  ],
  [
    'players as keys',
    jsonLines(
      { game: 'go', ash: 0, elm: 1 },
      { game: 'go', oak: 0, ash: 1 },
      { game: 'go', elm: 0.5, oak: 0.5 },
      { game: 'chess', elm: 1, ash: 0 },
    ),
    '--duplicates split',
    { duplicates: 'split', map: { payoff: 'score' } },
    [[1], [0], [], [1]],
  ],
  [
    'winners named by what stands beside the games',
    jsonLines(
      { agents: { cat: { type: 'tree' }, rat: { type: 'net' } }, games: [{ winner: 'tree(3)' }, { winner: 'rat' }] },
      { agents: { cat: { type: 'net' }, rat: { type: 'tree' } }, games: [{ winner: 'tree(3)' }, { winner: 'net' }] },
    ),
    '--seats A,B',
    { seats: ['cat', 'rat'] },
    [[0], [1], [1], [0]],
  ],
  [
    'another encoding',
    Buffer.from('p1,p2,winner\nZoë,Brân,Brân', 'latin1'),
    '--encoding windows-1252',
    { encoding: 'windows-1252' },
    [[1]],
  ],
])('%s is refused, with advice that gives the right winners', async (_, text, advice, options, winners) => {
  await expect(gamesIn({ text })).rejects.toThrow(advice);
  expect((await gamesIn({ text }, options)).all.map(({ record }) => record.winners)).toEqual(winners);
});

test('--map payoff lets the highest score win', async () => {
  const { lines } = await gamesIn('black,white,black_discs,white_discs,moves\na,b,24,40,60\nb,a,32,32,60', {
    map: { payoff: 'discs' },
  });
  expect(lines).toEqual(['a b > 1 @60', 'b a > - @60 draw']);
});

test('--winners needs a value for each seat', async () => {
  const text = jsonLines({ players: ['a', 'b', 'c'], winner: 'wolves' });
  await expect(gamesIn(text, { winners: ['wolves', 'village'] })).rejects.toThrow('make them the seats with --seats');
  expect((await gamesIn(text, { seats: ['wolves', 'village'] })).all[0].record.winners).toEqual([0]);
});

test('a score is refused where another column says who had White', async () => {
  await expect(gamesIn('bot_a,bot_b,white,result\nx,y,x,1-0\nx,y,y,1-0')).rejects.toThrow('the players change places');
});

test("a blank winner is a draw only with a warning, and --unfinished '' makes it unknown", async () => {
  const text = 'p1,p2,winner,reason,turns\na,b,a,mate,5\na,b,,stuck,6';
  expect(JSON.stringify(await imported(text))).toContain('count as draws. If they did not end');
  expect((await gamesIn(text, { unfinished: [''] })).all[1].isKnown).toBe(false);
});

test('a game that has a row from each side is not counted twice', async () => {
  const views = [1, 2, 3, 4, 5, 6].flatMap((day) => [`${day},ash,elm,win`, `${day},elm,ash,loss`]);
  const text = ['day,bot,opponent,result', ...views].join('\n');
  await expect(gamesIn(text)).rejects.toThrow('each game seems to have two rows');
  expect((await gamesIn(text, { map: { game: 'day' } })).all.map(({ record }) => record.winners)).toEqual(
    Array(6).fill([0]),
  );
  const apart = ['game,bot,opponent,result', ...views.toSorted((a, b) => a[2].localeCompare(b[2]))].join('\n');
  await expect(gamesIn(apart)).rejects.toThrow('pass --duplicates first');
  expect((await gamesIn(apart, { duplicates: 'last' })).lines).toEqual(Array(6).fill('elm ash > 1 @0+'));
  expect((await gamesIn(apart, { duplicates: 'split' })).all).toHaveLength(12);
  expect((await gamesIn(text.replace('6,elm,ash,loss', '6,elm,ash,win'))).all).toHaveLength(12);
});

test('nor where the other side comes after the first 5,000 records, in mirror games, or with only scores', async () => {
  const games = Array.from({ length: 5001 }, (_, at) => ['ash', ['ash', 'elm'][at % 2], at % 3, at % 5]);
  const others = games.map(([own, rival, points, against]) => [rival, own, against, points]);
  const text = ['bot,opponent,score,opponent_score', ...games, ...others].join('\n');
  await expect(gamesIn(text)).rejects.toThrow('each game seems to have two rows');
  expect((await gamesIn(text, { duplicates: 'first' })).all).toHaveLength(5001);
});

test('games in which each side had White in turn are not two views of one', async () => {
  const rows = Array.from({ length: 6 }, () => 'ash,elm,white,win\nelm,ash,white,loss');
  expect((await gamesIn(['bot,opponent,color,result', ...rows].join('\n'))).all).toHaveLength(12);
});

test("a field of players beside the games is not each game's seats", async () => {
  const games = [{ white: 'oak', black: 'ash', winner: 'oak' }];
  expect((await gamesIn(jsonLines({ players: ['ash', 'elm', 'oak'], games }))).lines).toEqual(['oak ash > 0 @0+']);
});

test('a side that "wins" has its columns', async () => {
  const { lines, finals } = await gamesIn('result,cop_score,thief_score\nthief_win,5,10\ncop_win,20,5');
  expect([lines, finals('score')]).toEqual([
    ['cop thief > 1 @0+', 'cop thief > 0 @0+'],
    [
      [5, 10],
      [20, 5],
    ],
  ]);
});

test('PGN needs no tags', async () => {
  const { lines } = await gamesIn('1. f3 e5 2. g4 {not 1-0\nbut} Qh4# 0-1\n1. e4 e5\n2. Ke2 1/2-1/2');
  expect(lines).toEqual(['? ? > 1 @4', '? ? > - @3 draw']);
});

test('a lone row of settings with a blank seed is refused', async () => {
  await expect(gamesIn('seed,decks,rounds\n,4,100')).rejects.toThrow('no column says who won');
});

test('scores with no id and no outcome are solo runs once that is said', async () => {
  const text = 'bot,score,lives\nash,120,3\nelm,40,0\nash,120,3';
  await expect(gamesIn(text)).rejects.toThrow('If each row is a solo run, pass --duplicates split');
  const { all } = await gamesIn(text, { duplicates: 'split' });
  expect(all.map(({ players, record }) => `${players[0].ai} ${record.rows.metrics.get('score')}`)).toEqual([
    'ash 120',
    'elm 40',
    'ash 120',
  ]);
});

test('the positions of games are not taken for games', async () => {
  await expect(gamesIn('cell,to_move,result\n4,0,1\n3,1,1\n0,0,1')).rejects.toThrow('each row is a move');
  const cells = Array.from({ length: 9 }, (_, at) => `cell_${at}`);
  const moves = Array.from({ length: 12 }, (_, at) => [...cells.map(() => at), 1 + (at % 2), at < 6 ? 1 : 2]);
  await expect(gamesIn([`${cells},player,winner`, ...moves].join('\n'))).rejects.toThrow('each row is a move');
});

test("a file of one game's numbered moves is one game, of two sides", async () => {
  const sides = ['White,Black', 'Black,White'];
  const moves = Array.from({ length: 30 }, (_, at) => `${at + 1},${sides[at % 2]},Black`);
  const text = ['turn_count,played_by,current_player_turn,result', ...moves].join('\n');
  await expect(gamesIn(text)).rejects.toThrow('Pass --map turn="turn_count"');
  expect((await gamesIn(text, { map: { turn: 'turn_count' } })).lines).toEqual(['white black > 1 @30']);
});

describe("a turn's list of seats", () => {
  const worm = (name, hp) => ({ id: `${name}-id`, name, hp });
  const turns = [[worm('ash', 9), worm('elm', 8), worm('oak', 7)], [worm('oak', 6), worm('elm', 5)], [worm('oak', 4)]];
  const logOf = (key, lists, ending) => jsonLines(...lists.map((list, turn) => ({ turn, [key]: list })), ending);

  test('may lose seats and change its order, which are followed by name', async () => {
    const { lines, finals } = await gamesIn(logOf('players', turns, { winner: 'oak' }));
    expect([lines, finals('hp')]).toEqual([['ash elm oak > 2 @2'], [[9, 5, 4]]]);
  });

  test('or by id, where the names are alike', async () => {
    const alike = turns.map((list) => list.map((seat) => ({ ...seat, name: 'bot' })));
    const { lines, finals } = await gamesIn(logOf('players', alike, { winner: 'oak-id' }));
    expect([lines, finals('hp')]).toEqual([['bot bot bot > 2 @2'], [[9, 5, 4]]]);
  });

  test('gives a warning if nothing says who left', async () => {
    const nameless = turns.map((list) => list.map(({ hp }) => ({ hp })));
    const { warnings } = await imported({ 'game.jsonl': logOf('players', nameless, { winner: 0 }) });
    expect(warnings).toContain('no id or name says who left');
  });

  test('is not taken for content under an unusual name', async () => {
    const text = logOf('worms', turns, { winner: 'oak' });
    await expect(gamesIn(text)).rejects.toThrow('pass --seats "worms"');
    expect((await gamesIn(text, { seats: ['worms'] })).lines).toEqual(['ash elm oak > 2 @2']);
  });
});

test('totals of many games are not taken for games', async () => {
  await expect(gamesIn('a,b,a_wins,b_wins\nx,y,0,10')).rejects.toThrow('"b_wins" sums up many games');
});

test('--seats and --map name what nothing else shows', async () => {
  const text = jsonLines({ n: 4, best: 'us', crew: { us: { hp: 3 }, them: { hp: 0 } } });
  const { lines, finals } = await gamesIn(text, { seats: ['crew'], map: { winner: 'best', turn: 'n', life: 'hp' } });
  expect([lines, finals('life')]).toEqual([['them us > 1 @4'], [[0, 3]]]);
  await expect(gamesIn(text, { seats: ['crow'] })).rejects.toThrow('no key or column is called "crow"');
});

test('solo runs are won or lost, a list of names is content, and a list of numbers a metric by turn', async () => {
  const run = (id, victory, hp, deck) => ({ run: id, hero: 'monk', floor: hp.length, victory, hp, deck });
  const text = jsonLines(run('r0', false, [9, 4], ['jab']), run('r1', true, [9, 8, 7], ['jab', 'storm']));
  const gates = [
    { mean: 'points', by: 'hero', at_least: 0.9 },
    { median: 'p0.floor', at_most: 3 },
  ];
  const { rows, ...result } = await imported(text, { gates: { gates } });
  expect(result.gates).toMatchObject([
    { verdict: 'fail', value: 0.5 },
    { verdict: 'pass', value: 2.5 },
  ]);
  expect((await rows('SELECT hp FROM turns ORDER BY seed, turn')).flat()).toEqual([9, 4, 9, 8, 7]);
  expect((await rows("SELECT name FROM events WHERE kind = 'deck' ORDER BY seed, name")).flat()).toEqual([
    'jab',
    'jab',
    'storm',
  ]);
});

test('content that differs only in case gets a warning', async () => {
  const { context } = await gamesIn(jsonLines({ won: true, turns: 1, deck: ['jab', 'Jab', 'storm'] }));
  expect(context.stage.remarks.warnings.list()).toMatchObject([{ message: expect.stringContaining('"Jab"') }]);
});

test("one side's view keeps its seat, and counts only that one", async () => {
  const csv = 'game,turn,seat,won,reason\n1,10,0,1,ko\n2,11,1,0,ko\n3,12,0,1,ko\n4,13,1,0,ko';
  const { gates, rows } = await imported(csv, { gates: { gates: [{ share: 'won', by: 'seat', at_most: 0.6 }] } });
  expect(gates).toMatchObject([
    { value: 1, games: 2 },
    { value: 0, games: 2 },
  ]);
  expect(await rows('SELECT DISTINCT winner_seat FROM games')).toEqual([[0]]);
});

test('no finding speaks of seats that only names put in order', async () => {
  const games = (header) => `${header}\n${Array.from({ length: 40 }, (_, game) => `${game},b,${game},1,2`).join('\n')}`;
  const kindsIn = async (csv) => (await imported(csv, byPlayer)).findings.map(({ kind }) => kind);
  expect(await kindsIn(games('game,winner,turns,a_hp,b_hp'))).not.toContain('seat_advantage');
  expect(await kindsIn(games('game,winner,turns,p1_hp,p2_hp').replaceAll(',b,', ',p2,'))).toContain('seat_advantage');
});

test('columns give no order of play where another says who began', async () => {
  const hasOrder = async (last) =>
    (await gamesIn(`p1,p2,first_player,winner\na,b,a,a\na,b,${last},b`)).context.numbering.hasSeatOrder;
  expect([await hasOrder('a'), await hasOrder('b')]).toEqual([true, false]);
});

describe('a game that records no outcome', () => {
  const gates = { gates: [{ share: 'winner_seat = 0', at_most: 0.6 }] };
  const long = (reason) => `game,turn,seat,won,reason\n1,9,0,1,ko\n1,9,1,0,ko\n2,9,0,,${reason}\n2,9,1,,${reason}`;

  test.each([
    ['without a turn limit', long(''), undefined],
    ['with one', long(''), 50],
    ['with a reason', long('lag'), 50],
    ['in a row of its own', 'p0,p1,winner\na,b,a\na,b,', undefined],
  ])('has an unknown winner %s', async (_, csv, turnLimit) => {
    expect((await imported(csv, { gates, turnLimit })).gates).toMatchObject([{ verdict: 'inconclusive', value: 0.5 }]);
  });

  test('unlike a draw, also where no length is known', async () => {
    const all = { gates: [...gates.gates, { mean: 'turns', at_most: 9 }] };
    const { gates: judged } = await imported('p0,p1,winner\na,b,a\na,b,', { gates: all, draws: [''] });
    expect(judged.map(({ verdict }) => verdict)).toEqual(['pass', 'inconclusive']);
  });
});

describe('cells', () => {
  const table = (name, cells, separator = ',') =>
    [`game,turn,seat,at,${name}`, ...cells.map((cell, game) => `${game},1,0,@,${cell}`)]
      .map((line) => line.replaceAll(',', separator).replace('@', '"3,4"').replaceAll('~', ','))
      .join('\n');
  const labels = ({ all }, name) => all.map(({ record }) => record.labels[0].get(name));

  test('versions stay apart, in JSON too', async () => {
    expect(labels(await gamesIn(table('patch', ['1.1', '1.10', '2'])), 'patch')).toEqual(['1.1', '1.10', '2']);
    expect(labels(await gamesIn('{"game":1,"turn":1,"seat":0,"version":1.10}'), 'version')).toEqual(['1.10']);
    await expect(gamesIn(table('rules', ['1.1', '1.10']))).rejects.toThrow('--map "label:rules=rules"');
  });

  test('a word for a failure is a missing number', async () => {
    expect((await gamesIn(table('gold', [3, 4, 'TIMEOUT']))).finals('gold').flat()).toEqual([3, 4, Number.NaN]);
  });

  test("a draw's points are a half", async () => {
    expect((await gamesIn(table('score', ['1', '1/2']))).finals('score')).toEqual([[1], [0.5]]);
  });

  test('a percentage is a share', async () => {
    expect((await gamesIn(table('aim', ['45%', '9.1 %']))).finals('aim')).toEqual([[0.45], [0.091]]);
    await expect(gamesIn(table('aim', ['45%', '45']))).rejects.toThrow('percentages beside plain numbers');
  });

  test.each([',', ';', '\t'])('another column does not make 12,000 into 12, between %j', async (separator) => {
    const csv = table('gold', ['"1~234"', '"12~000"', 950], separator);
    await expect(gamesIn(csv)).rejects.toThrow('--decimal');
    expect((await gamesIn(csv, { decimal: 'point' })).finals('gold').flat()).toEqual([1234, 12_000, 950]);
  });

  test('nor does one odd cell in its own', async () => {
    await expect(gamesIn(table('gold', ['"1~234"', '"2~345"', '"3~4"']))).rejects.toThrow('--decimal');
  });
});

test.each([
  [[], [{ kind: 'crowned' }], ['crowned']],
  [[{ kind: 'built' }], [], ['built']],
  [[], [], []],
  [[{ kind: 'built' }], [{ kind: 'crowned' }], ['built', 'crowned']],
])("a last turn's events %j join a closing record's %j", async (ofTurn, ofEnd, kinds) => {
  const turn = (number, event_log) => ({ game: 1, turn: number, players: [{ gold: 1 }, { gold: 2 }], event_log });
  const { rows } = await imported({
    'games.jsonl': jsonLines(turn(1, []), turn(2, ofTurn), { game: 1, winner: 0, event_log: ofEnd }),
  });
  expect((await rows('SELECT kind FROM events ORDER BY kind')).flat()).toEqual(kinds);
});

test("a record's events are stored once, and have only the seat that they name", async () => {
  const event_log = [{ kind: 'built', seat: 1 }, { kind: 'storm' }];
  const turn = (number) => ({ game: 1, turn: number, players: [{ gold: 1 }, { gold: 2 }] });
  const { rows } = await imported({
    'games.jsonl': jsonLines({ ...turn(1), event_log }, turn(2), {
      game: 1,
      winner: 0,
      event_log: [{ kind: 'truce' }],
    }),
  });
  expect(await rows('SELECT kind, seat FROM events ORDER BY kind')).toEqual([
    ['built', 1],
    ['storm', null],
    ['truce', null],
  ]);
});
