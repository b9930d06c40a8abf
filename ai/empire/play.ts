import type { Match, Outcome, RecordTurn } from '../../sim/core/game.ts';
import { Random, seatStream } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { isOver, VICTORIES, winnerOf } from '../../sim/empire/endgame/victory.ts';
import { MatchChronicle } from '../../sim/empire/records/match-chronicle.ts';
import { MetricReader, matchMetrics } from '../../sim/empire/records/metrics.ts';
import type { Ruleset } from '../../sim/empire/ruleset/ruleset.ts';
import { createWorld } from '../../sim/empire/setup.ts';
import { nextRound } from '../../sim/empire/turn.ts';
import { NONE, type World } from '../../sim/empire/world.ts';
import { mctsSettings } from '../search/mcts-settings.ts';
import { Campaign } from './campaign.ts';
import { withWeights } from './personality-options.ts';
import { PLANNER_DEFAULTS, Planner } from './planning/planner.ts';
import { drawProfile, type Profile } from './profile.ts';
import { playRandomly } from './random-player.ts';
import { playScript } from './scripted/script.ts';
import { type Commander, playTurns } from './turns.ts';

/** A seat's character. It has a stream of its own, so it is the same whichever player sits there. */
function profileOf(rules: Ruleset, match: Match, seat: Seat): Profile {
  const { personalities } = rules.data;
  const stream = new Random(match.seed, `character-${seat}`);
  const drawn = personalities[stream.int(personalities.length)];
  const asked = personalities.find(({ id }) => id === match.options[seat]?.personality);
  return drawProfile(rules, withWeights(asked ?? drawn, match.options[seat]), stream);
}

function commanderOf(campaign: Campaign, match: Match, seat: Seat): Commander {
  const player = match.players[seat];
  if (player !== 'mcts' && player !== 'random') return playScript;
  const stream = seatStream(match.seed, seat);
  if (player === 'random') return () => playRandomly(campaign.world, seat, stream);
  const planner = new Planner(campaign, seat, mctsSettings(match.options[seat], PLANNER_DEFAULTS), stream, match.crew);
  return () => {
    planner.deliberate();
    playScript(campaign, seat);
  };
}

function outcomeOf(world: World): Outcome {
  const metrics = matchMetrics(world);
  if (winnerOf(world) === NONE) return { capped: true, metrics };
  return { winners: [winnerOf(world)], reason: VICTORIES[world.match.victory[0]], metrics };
}

function playRounds(campaign: Campaign, command: Commander, turnLimit: number, closeRound: () => void): void {
  const { world } = campaign;
  for (; world.turn <= turnLimit && !isOver(world); nextRound(world)) {
    playTurns(campaign, command, 0, world.capacity.factions);
    closeRound();
  }
}

export function playEmpire(rules: Ruleset, match: Match, record: RecordTurn): Outcome {
  const chronicle = new MatchChronicle(match, rules.data);
  const world = createWorld(rules, match.players.length, match.seed, chronicle, match.banned);
  const profiles = Array.from({ length: world.capacity.factions }, (_, seat) => profileOf(rules, match, seat));
  const campaign = new Campaign(world, profiles);
  const commanders = profiles.map((_, seat) => commanderOf(campaign, match, seat));
  const command: Commander = (_, seat) => commanders[seat](campaign, seat);
  const labels = match.players.map((player, seat) =>
    player === 'random' ? 'none' : profiles[seat].outlook.personality.id,
  );
  const metrics = new MetricReader(world, labels);

  playRounds(campaign, command, match.turnLimit, () => {
    record(world.turn, metrics.read());
    chronicle.closeTurn(world);
  });
  return outcomeOf(world);
}
