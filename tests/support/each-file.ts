import fc from 'fast-check';
import { afterAll, afterEach, vi } from 'vitest';
import { removeScratchFolders } from './scratch.ts';

fc.configureGlobal({ seed: 20_240_607, numRuns: 100 });
afterEach(() => vi.unstubAllEnvs());
afterAll(removeScratchFolders);
