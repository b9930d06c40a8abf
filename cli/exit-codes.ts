export const EXIT = { pass: 0, fail: 1, badInput: 2, inconclusive: 3, error: 4, interrupted: 130 } as const;

export const EXIT_HELP = `
Exit codes:
  0    every blocking gate passed, or there are no gates
  1    a blocking gate failed
  2    bad input
  3    no gate failed, but a blocking one is inconclusive
  4    a match crashed or hung, or the run could not finish
  130  interrupted`;
