import type { Dashboard, MatchLine } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { command, icon } from '../../html/parts.ts';
import { BLOCKS, type Film } from '../../html/payload.ts';
import { describeMatch } from '../../replay-wording.ts';
import { find, make, onClick } from '../dom.ts';
import { unpack, unpackFilm } from '../unpacking.ts';
import { describeEnding, mountViewer } from './viewer.ts';

async function filmOf({ id }: MatchLine, filmed: ReadonlySet<number>): Promise<Film | undefined> {
  if (filmed.has(id)) return unpackFilm(id);
  const story = (await unpack<Dashboard['stories']>(BLOCKS.stories))[id];
  return story && { story, stride: 1, stills: [] };
}

function afterword(line: MatchLine, film: Film | undefined): Content {
  if (line.error !== undefined)
    return html`<div class="card fault"><h3>${line.error}</h3>${line.command && command(line.command)}</div>`;
  const lacks = film ? '' : "This match's turns were left out, to keep the page small. ";
  return html`<div class="again"><p>${lacks}${line.command && 'To play it again:'}</p>${line.command && command(line.command)}</div>`;
}

/** Opens a match over the page. `siblings` are the matches of its seed. */
async function openMatch(line: MatchLine, siblings: readonly MatchLine[], filmed: ReadonlySet<number>): Promise<void> {
  const film = await filmOf(line, filmed);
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
    <div class="body"></div>${afterword(line, film)}
  </dialog>`);
  document.querySelector('dialog')?.close();
  document.body.append(dialog);
  dialog.addEventListener('close', () => dialog.remove());
  onClick(dialog, '[data-close]', () => dialog.close());
  dialog.showModal();
  if (film) mountViewer(find(dialog, '.body'), line, film);
  dialog.querySelector<HTMLElement>('[type=range]')?.focus({ preventScroll: true });
}

/** Makes every seed and row on the page open its match. */
export function linkMatches(lines: readonly MatchLine[], filmed: ReadonlySet<number>): void {
  const open = (line: MatchLine | undefined): void => {
    if (!line) return;
    void openMatch(
      line,
      lines.filter(({ seed, variant }) => seed === line.seed && variant === line.variant),
      filmed,
    );
  };
  onClick(document.body, '[data-match]', ({ dataset }) => open(lines.find(({ id }) => id === Number(dataset.match))));
  onClick(document.body, '[data-seed]', ({ dataset }) => {
    const fitness = ({ id, variant, behind }: MatchLine): number =>
      4 * Number(variant === dataset.variant) + 2 * Number(behind.length > 0) + Number(filmed.has(id));
    open(lines.filter(({ seed }) => seed === Number(dataset.seed)).sort((a, b) => fitness(b) - fitness(a))[0]);
  });
}
