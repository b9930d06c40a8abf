// The guard process. Each line on its stdin lists what to clean up; when stdin closes, it acts on the last one.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Ward } from './guard.ts';
import { killTree } from './kill-tree.ts';

let lastLine = '[]';
for await (const line of createInterface({ input: process.stdin })) lastLine = line;

for (const ward of JSON.parse(lastLine) as Ward[]) {
  if ('pid' in ward) killTree(ward.pid);
  else rmSync(ward.folder, { recursive: true, force: true });
}
