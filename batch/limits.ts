/** Input past these is refused. docs/limits.md states them. */
export const LIMITS = {
  experimentBytes: 1_000_000,
  nesting: 20,
  yamlAliases: 100,
  variants: 1_000,
  gates: 200,
  expressionLength: 4_000,
  seats: 64,
  turns: 1_000_000,
  matchesPerBatch: 10_000_000,
  metricsPerGame: 500,
  nameLength: 200,
  eventsPerMatch: 1_000_000,
  groupsPerGate: 1_000,
  workers: 256,
} as const;
