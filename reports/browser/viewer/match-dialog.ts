import type { Dashboard, MatchLine, SeedLink } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { command, icon } from '../../html/parts.ts';
import { BLOCKS, type Replay } from '../../html/payload.ts';
import { describeMatch } from '../../replay-wording.ts';
import { find, make, onClick } from '../dom.ts';
import { unpack, unpackReplay } from '../unpacking.ts';
import type { Opening } from './stages.ts';
import { describeEnding, mountViewer } from './viewer.ts';

/** What the browser's history keeps of an open match. */
type Visit = Opening & { match: number };

async function replayOf({ id }: MatchLine, withReplay: ReadonlySet<number>): Promise<Replay | undefined> {
  if (withReplay.has(id)) return unpackReplay(id);
  const detail = (await unpack<Dashboard['details']>(BLOCKS.details))[id];
  return detail && { detail, stride: 1, frames: [] };
}

function footerOf(line: MatchLine, replay: Replay | undefined): Content {
  if (line.error !== undefined)
    return html`<div class="card fault"><h3>${line.error}</h3>${line.command && command(line.command)}</div>`;
  const lacks = replay ? '' : "This match's turns were left out, to keep the page small. ";
  return html`<div class="again"><p>${lacks}${line.command && 'To play it again:'}</p>${line.command && command(line.command)}</div>`;
}

/** Opens a match over the page, in place of any other. `siblings` are the matches of its seed. */
function showMatch(line: MatchLine, siblings: readonly MatchLine[], replay: Replay | undefined, at: Opening): void {
  const rotations = siblings.map(
    ({ id, rotation }) =>
      html`<button type="button" data-match="${id}" aria-pressed="${String(id === line.id)}">Rotation ${rotation}</button>`,
  );
  const dialog = make<HTMLDialogElement>(html`<dialog aria-labelledby="match-title">
    <header>
      <div><h2 id="match-title">${describeMatch(line)}</h2>
        <p class="lead">${describeEnding(line)} ${line.behind.map((name) => html`<span class="tag">behind ${name}</span> `)}</p></div>
      <div class="controls">${siblings.length > 1 && rotations}</div>
      <button type="button" class="quiet" data-close aria-label="Close">${icon('fail')}</button>
    </header>
    <div class="body"></div>${footerOf(line, replay)}
  </dialog>`);
  document.querySelector('dialog')?.close();
  document.body.append(dialog);
  dialog.addEventListener('close', () => {
    dialog.remove();
    if (history.state?.match !== undefined && !document.querySelector('dialog')) history.back();
  });
  onClick(dialog, '[data-close]', () => dialog.close());
  dialog.showModal();
  if (replay) mountViewer(find(dialog, '.body'), line, replay, at);
  dialog.querySelector<HTMLElement>('[type=range]')?.focus({ preventScroll: true });
}

const keyOf = (...parts: (string | number | undefined)[]): string =>
  JSON.stringify(parts.map((part) => `${part ?? ''}`));

/** Makes every seed and row on the page open its match, which the browser's Back closes. */
export function linkMatches(
  { matches: { lines }, links }: Pick<Dashboard, 'matches' | 'links'>,
  withReplay: ReadonlySet<number>,
): void {
  const follow = async (): Promise<void> => {
    const visit: Visit | null = history.state;
    const line = lines.find(({ id }) => id === visit?.match);
    if (!visit || !line) return document.querySelector('dialog')?.close();
    const siblings = lines.filter(({ seed, variant }) => seed === line.seed && variant === line.variant);
    showMatch(line, siblings, await replayOf(line, withReplay), visit);
  };
  const open = (visit: Visit): void => {
    history[history.state?.match === undefined ? 'pushState' : 'replaceState'](visit, '');
    void follow();
  };
  addEventListener('popstate', follow);
  void follow();

  const exact = new Map(links.map((link) => [keyOf(link.seed, link.variant, link.gate, link.group), link]));
  const visitOf = ({ dataset: { seed, variant, of, group } }: HTMLElement): Pick<SeedLink, keyof Visit> | undefined => {
    const link = exact.get(keyOf(seed, variant, of, group));
    if (link) return link;
    // Only the seeds of gates and findings have links.
    const own = lines.filter((line) => line.seed === Number(seed));
    const line = own.find((other) => other.variant === variant) ?? own.at(0);
    return line && { match: line.id };
  };
  for (const button of document.querySelectorAll<HTMLElement>('[data-seed]')) {
    if (!withReplay.has(visitOf(button)?.match ?? -1)) continue;
    button.append(make(icon('play')));
    button.ariaLabel = `Open seed ${button.dataset.seed}, with a replay`;
    button.title = 'Has a replay';
  }
  onClick(document.body, '[data-match]', ({ dataset }) => open({ match: Number(dataset.match) }));
  onClick(document.body, '[data-seed]', (button) => {
    const visit = visitOf(button);
    if (visit) open(visit);
  });
}
