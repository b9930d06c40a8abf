import { BLOCKS, type Payload } from '../html/payload.ts';
import { mountBlocks } from './blocks.ts';
import { mountDashboard } from './dashboard.ts';
import { box, onClick } from './dom.ts';
import { mount } from './mount.ts';
import { followTheme } from './theme.ts';
import { unpack, unpackReplay } from './unpacking.ts';
import { mountViewer } from './viewer/viewer.ts';

const COPIED_MS = 1500;

async function copyCommand(button: HTMLElement): Promise<void> {
  const code = button.previousElementSibling as HTMLElement;
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    button.textContent = 'Copied';
    setTimeout(() => button.replaceChildren('Copy'), COPIED_MS);
  } catch {
    // Without the clipboard, the reader can still copy a selection.
    getSelection()?.selectAllChildren(code);
  }
}

async function start(): Promise<void> {
  followTheme();
  onClick(document.body, '[data-copy]', copyCommand);
  addEventListener('beforeprint', () => {
    for (const details of document.querySelectorAll('details')) details.open = true;
  });

  const { dashboard, replays, charts, tables } = await unpack<Payload>(BLOCKS.payload);
  mountBlocks(charts, tables);
  if (dashboard) mountDashboard(dashboard, replays);
  await mount('viewer', async () => {
    const [{ line }] = replays;
    const holder = box('body');
    mountViewer(holder, line, await unpackReplay(line.id));
    return holder;
  });
}

void start();
