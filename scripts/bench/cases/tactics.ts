import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadTactics } from '../../../ai/tactics/game.ts';
import { playMatch } from '../../../batch/match/play-match.ts';
import { type Game, STAGE_EVENT } from '../../../sim/core/game.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { cBaseline } from '../c-baseline.ts';
import { generatedChapter } from '../generated-campaign.ts';
import { compare, cpuSampler, type Figure, type Sampler, threeDigits } from '../measure.ts';

const SHIPPED_BATTLES = 12;
const LONG_CAMPAIGN = 67;
const FIRST_GENERATED_LEVEL = 14;
const BATTLES_A_SAMPLE = 200;
const MOST_ITERATIONS = 15_000;

/** Battles a second, in whole campaigns that the veteran plays and the harness records. */
function campaigns(game: Game, length: number): Sampler {
  const setup = { knobs: effectiveKnobs(game.knobs), players: [{ ai: 'veteran', options: {} }], turnLimit: 2000 };
  let seed = 0;
  return cpuSampler(async () => {
    let battles = 0;
    for (; battles < BATTLES_A_SAMPLE; battles += length) {
      const { events } = await playMatch(game, { ...setup, seed: ++seed });
      const fought = events.filter(({ kind }) => kind === STAGE_EVENT).length;
      if (fought !== length) throw new Error(`Seed ${seed} fought ${fought} battles, not ${length}.`);
    }
    return battles;
  });
}

function longCampaign(): Game {
  const folder = mkdtempSync(join(tmpdir(), 'autoplay-bench-'));
  try {
    const chapter = generatedChapter(LONG_CAMPAIGN - SHIPPED_BATTLES, FIRST_GENERATED_LEVEL);
    writeFileSync(join(folder, 'generated.json'), JSON.stringify(chapter));
    return loadTactics([folder]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export default async function measure(): Promise<Figure[]> {
  const baseline = cBaseline();
  const costOf = async (name: string, sampler: Sampler): Promise<Figure> => {
    const { ratio, subject } = await compare(sampler, baseline);
    const detail = `${threeDigits(1000 / subject)} ms a battle`;
    return { name, value: 1 / ratio, unit: ' C iterations', atMost: MOST_ITERATIONS, detail };
  };
  return [
    await costOf('a scripted tactics battle', campaigns(loadTactics(), SHIPPED_BATTLES)),
    await costOf(`the same, in a campaign of ${LONG_CAMPAIGN} battles`, campaigns(longCampaign(), LONG_CAMPAIGN)),
  ];
}
