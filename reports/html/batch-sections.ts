import type { Dashboard } from '../../analysis/dashboard/data.ts';
import type { BatchResult, MatchError } from '../../analysis/results.ts';
import { formatGames, formatInterval, formatName, formatValue } from '../figures.ts';
import { html } from './markup.ts';
import type { Section } from './page.ts';
import { command, facts, formatTime, logBlock, notes, numeric, table } from './parts.ts';

const MOST_ERRORS_SHOWN = 5;
const MOST_VARIANTS_SUMMARISED = 16;

export const describeGame = ({ name, version }: BatchResult['game']): string =>
  version ? `${name} v${version}` : name;

export function errorSection(errors: readonly MatchError[], errored: number): Section | false {
  const shown = errors.slice(0, MOST_ERRORS_SHOWN);
  return (
    errors.length > 0 && {
      id: 'errors',
      title: 'Errors',
      link: 'Errors',
      lead: `A match that crashed or hung counts in no figure.${errored > shown.length ? ` These are the first ${shown.length} of ${errored}.` : ''}`,
      body: html`<div class="stack">${shown.map(
        (error) => html`<article class="card fault">
          <h3>Seed ${error.seed}</h3><p>${error.message}</p>${logBlock(error.log)}${command(error.command)}
        </article>`,
      )}</div>`,
    }
  );
}

/** Figures down, and variants across. */
export function manualSection({ manual_checks: checks = [] }: BatchResult): Section | false {
  const items = checks.map(({ question }) => html`<li><h3>Open</h3><p>${question}</p></li>`);
  return (
    checks.length > 0 && {
      id: 'manual-checks',
      title: 'Manual checks',
      lead: 'Numbers can refute a claim about fun, but not prove it. Only a playtest can answer these.',
      body: html`<ul class="card flush findings">${items}</ul>`,
    }
  );
}

export function summarySection({ summary }: BatchResult): Section | false {
  const all = [...new Set(summary.map(({ variant }) => variant))];
  const variants = all.slice(0, MOST_VARIANTS_SUMMARISED);
  const isAlone = variants.length === 1;
  const rows = [...new Set(summary.map(formatName))].map((name) => {
    const figures = summary.filter((figure) => formatName(figure) === name);
    const values = variants.map((variant) => figures.find((figure) => figure.variant === variant));
    return [
      html`${name} <small>${figures[0].statistic}</small>`,
      ...values.map((figure) => figure && formatValue(figure)),
      ...(isAlone ? [formatInterval(figures[0]), formatGames(figures[0])] : []),
    ];
  });
  const titles = isAlone ? ['Value', '95% interval', 'Games used'] : variants;
  return (
    summary.length > 0 && {
      id: 'summary',
      title: 'Summary',
      lead: all.length > variants.length && `The first ${variants.length} of ${all.length} variants.`,
      body: html`<div class="card flush">${table('Summary', ['Figure', ...titles.map(numeric)], rows)}</div>`,
    }
  );
}

export function provenanceSection({ about, result, sampling }: Dashboard): Section {
  const code = (text: string | null) => text && html`<code>${text}</code>`;
  const knobs = Object.entries(about.set).map(([knob, value]) => html`<code>${knob} = ${String(value)}</code>`);
  return {
    id: 'provenance',
    title: 'Provenance',
    link: 'Provenance',
    body: html`<div class="card provenance">
      ${about.command && html`<div><h3>To repeat this batch</h3>${command(about.command)}</div>`}
      ${facts([
        ['Game', describeGame(result.game)],
        ['Played', formatTime(about.createdAt)],
        ['Commit', about.gitCommit && html`${code(about.gitCommit.slice(0, 12))}${about.gitDirty && ' with changes'}`],
        ['Harness', `autoplay ${about.harnessVersion} on Node ${about.nodeVersion}`],
        ['Seeds', `${about.seeds}${about.rotateSeats ? ', seats rotated' : ''}`],
        ['Turn limit', about.turnLimit ?? 'not known'],
        ['Batch digest', code(result.digest) ?? 'none yet: the batch is partial'],
        ['Data digest', code(about.dataDigest.slice(0, 32))],
      ])}
      ${knobs.length > 0 && html`<div><h3>Knobs set</h3><p class="knobs">${knobs}</p></div>`}
      ${sampling.length > 0 && html`<div id="sampling"><h3>What this page samples</h3>${notes([...sampling, 'Gates and their intervals always use every game.'])}</div>`}
    </div>`,
  };
}
