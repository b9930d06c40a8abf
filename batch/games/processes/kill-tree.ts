import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Pairs of a process and its parent. Only Linux tells this without the help of another program. */
function parentage(): [child: number, parent: number][] {
  if (process.platform !== 'linux') return [];
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name): [number, number][] => {
      try {
        const stat = readFileSync(`/proc/${name}/stat`, 'utf8');
        const [, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
        return [[Number(name), Number(parent)]];
      } catch {
        return [];
      }
    });
}

/** Ends what is left of the process group of a leader that has exited. */
export function killGroup(leader: number): void {
  if (process.platform !== 'win32') kill(-leader);
}

/** Ends a running process with its group, and with descendants that have started groups of their own. */
export function killTree(leader: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
    return;
  }
  const pairs = parentage();
  const family = new Set([leader]);
  for (const member of family) {
    for (const [child, parent] of pairs) if (parent === member) family.add(child);
  }
  for (const member of family) {
    kill(-member);
    kill(member);
  }
}
