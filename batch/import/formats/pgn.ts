// Portable Game Notation. Only the tags are read, and the moves are counted where no tag gives their number.
import type { LogFile } from '../log-file.ts';
import { sharedFields } from './grid.ts';
import { eachLine, type Text } from './text.ts';

const TAG = /\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]/g;
const RESULT = /^(?:1-0|0-1|1\/2-1\/2|\*)$/;
const ENDS_IN_RESULT = /^(?!%)(?:[^;]*\s)?(?:1-0|0-1|1\/2-1\/2|\*)$/;
const NUMBER_TAG = /Elo$|^PlyCount$|^GameDuration$|^Seed$/;

export const isPgn = (head: string): boolean => /^(?:\s*[%;].*\n)*\s*(?:\[\s*\w+\s+"|1\. ?N?[a-h][34] )/.test(head);

function movesIn(text: string): string[] {
  let depth = 0;
  const tokens = text.replace(/\{[^}]*\}|;.*/g, ' ').match(/[()]|[^\s()]+/g) ?? [];
  return tokens.flatMap((token) => {
    if (token === '(' || token === ')') depth += token === '(' ? 1 : -1;
    const move = token.replace(/^\d+\.+/, '');
    return depth === 0 && (/^[A-Za-z]|^0-0/.test(move) || RESULT.test(move)) && move !== 'e.p.' ? [move] : [];
  });
}

export async function readPgn(text: Text, file: LogFile): Promise<void> {
  let game = { tags: new Map<string, string>(), moves: '', line: 1 };
  const finish = (): void => {
    const moves = movesIn(game.moves);
    if (game.tags.size === 0 && !/^1\./m.test(game.moves)) return;
    const plies = moves.filter((move) => !RESULT.test(move)).length;
    const defaults = {
      White: '?',
      Black: '?',
      Result: moves.find((move) => RESULT.test(move)) ?? '*',
      PlyCount: plies ? String(plies) : '',
    };
    const tags = new Map([...Object.entries(defaults), ...game.tags]);
    const names = [...tags.keys()];
    const fields = sharedFields(file, `PGN ${names}`, () =>
      names.map((name) => ({ path: [name], isText: !NUMBER_TAG.test(name) })),
    );
    file.add(fields, [...tags.values()], game.line);
  };
  const isInComment = (): boolean => game.moves.lastIndexOf('{') > game.moves.lastIndexOf('}');
  await eachLine(text, file, (content, line) => {
    const tags = content[0] === '[' && !isInComment() ? [...content.matchAll(TAG)] : [];
    if (tags.length === 0) {
      if (game.moves === '' && game.tags.size === 0) game.line = line;
      if (content[0] !== '%') game.moves += `${content}\n`;
      // A game may have no tags, so only its result parts it from the next.
      if (!ENDS_IN_RESULT.test(content) || isInComment()) return;
      finish();
      game = { tags: new Map(), moves: '', line };
      return;
    }
    if (game.moves !== '' || game.tags.size === 0 || game.tags.has(tags[0][1])) {
      finish();
      game = { tags: new Map(), moves: '', line };
    }
    for (const [, name, value] of tags) game.tags.set(name, value.replace(/\\(.)/g, '$1'));
    const rest = content.replace(TAG, '').trim();
    if (rest) game.moves += `${rest}\n`;
  });
  finish();
}
