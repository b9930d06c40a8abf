import { Campaign } from '../../../ai/empire/campaign.ts';
import { loadEmpire } from '../../../ai/empire/game.ts';
import { drawProfile } from '../../../ai/empire/profile.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { Random } from '../../../sim/core/random.ts';

export const game = loadEmpire();

export function campaignOn(world, personality = 'builder') {
  const { rules } = world;
  const chosen = rules.data.personalities.find(({ id }) => id === personality);
  const profiles = Array.from({ length: world.seats + 1 }, (_, seat) =>
    drawProfile(rules, chosen, new Random(seat, 'test')),
  );
  return new Campaign(world, profiles);
}

/** Plays a whole match. A player is a name, or `{ ai, ...options }`. */
export function play(
  seed,
  players,
  { set = {}, knobs = effectiveKnobs(game.knobs, set), turnLimit = 300, frame, banned = [] } = {},
) {
  const seats = players.map((player) => (typeof player === 'string' ? { ai: player } : player));
  const [events, turns] = [[], []];
  const match = {
    seed,
    knobs,
    turnLimit,
    frame,
    banned,
    players: seats.map(({ ai }) => ai),
    options: seats.map(({ ai: _, ...options }) => options),
    event: (event) => events.push({ ...event, turn: turns.length + 1 }),
  };
  const outcome = game.play(match, (_, rows) => turns.push(rows.map((row) => ({ ...row }))));
  return { outcome, events, turns };
}
