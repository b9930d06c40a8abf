import fc from 'fast-check';

fc.configureGlobal({ seed: 20_240_607, numRuns: 100 });
