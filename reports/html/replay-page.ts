import type { MatchLine } from '../../analysis/dashboard/data.ts';
import type { ReplayResult } from '../../analysis/replay-result.ts';
import { describeMatch, replayRemarks, replaySentence, replayVerdict } from '../replay-wording.ts';
import { html } from './markup.ts';
import { pack, packFilm } from './packing.ts';
import { banner, renderPage, view } from './page.ts';
import { logBlock, notes } from './parts.ts';
import { BLOCKS, type Film, type Payload } from './payload.ts';

const BYTES_FOR_FRAMES = 20_000_000;

/** The viewer of one match. `line` tells how the replay went, which may not be how the stored match did. */
export function renderReplay(result: ReplayResult, line: MatchLine, film: Film): string {
  const remarks = replayRemarks(result);
  const payload: Payload = { replays: [{ line, why: '' }] };
  const subject = html`<strong>${result.batch}</strong><span>${describeMatch(result)}</span>`;
  const details =
    (remarks.length > 0 || result.fault) &&
    html`<div class="card fault">${result.fault && html`<h3>${result.fault}</h3>`}${notes(remarks)}${result.fault && logBlock(result.output)}</div>`;
  return renderPage({
    title: `${result.batch}, ${describeMatch(result)}`,
    top: html`<div class="compact">${banner(replayVerdict(result), '', subject, replaySentence(result), details)}</div>${view('viewer')}`,
    sections: [],
    blocks: { [BLOCKS.payload]: pack(payload), [BLOCKS.film(line.id)]: packFilm(film, BYTES_FOR_FRAMES) },
  });
}
