import type { Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { type GameContext, RulesFault, seatContexts, type TurnBased } from './turn-rules.ts';

/** A seat's actions, less those that use content which is banned for it. */
export type BanFilter<State, Move> = (state: State, seat: Seat, actions: readonly Move[]) => readonly Move[];

/** Undefined if there is nothing to withhold in this match, so that it then costs nothing. */
export function banFilter<State, Move>(
  game: TurnBased<State, Move>,
  context: GameContext,
): BanFilter<State, Move> | undefined {
  if (!game.contentOf || context.banned.every((names) => names.length === 0)) return undefined;
  const banned = context.banned.map((names) => new Set(names));
  const contexts = seatContexts(context);
  return (state, seat, actions) => {
    if (actions.length === 0 || banned[seat].size === 0) return actions;
    const allowed = actions.filter((action) => {
      const content = game.contentOf?.(state, action, contexts[seat]);
      if (!content) return true;
      if (typeof content.kind !== 'string' || content.name === undefined) {
        const fault = `contentOf() gave ${showValue(content)} for ${showValue(action)}`;
        throw new RulesFault('broken-rules', `${fault}. Return { kind, name }, or nothing.`);
      }
      return !(banned[seat].has(String(content.name)) && (game.bans?.includes(content.kind) ?? true));
    });
    if (allowed.length > 0) return allowed;
    const fault = `every legal action of seat ${seat} is banned: ${showValue(actions)}`;
    throw new RulesFault('no-legal-action', `${fault}. Offer an action that uses no content, such as a pass.`);
  };
}
