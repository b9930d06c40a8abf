// The guard process. Each line on its stdin lists what to clean up; when stdin closes, it acts on the last one.
import { createInterface } from 'node:readline';
import { type Resource, removeFolder } from './guard.ts';
import { killTree } from './kill-tree.ts';

let lastLine = '[]';
for await (const line of createInterface({ input: process.stdin })) lastLine = line;

// Processes go first, or they would write into the folders again.
const resources: Resource[] = JSON.parse(lastLine);
for (const resource of resources) if ('pid' in resource) killTree(resource.pid);
for (const resource of resources) if ('folder' in resource) removeFolder(resource.folder);
