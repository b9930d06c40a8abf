export type { Verdict } from '../analysis/gates/verdict.ts';
export type { BatchResult, BatchVerdict, Figure, GateResult, MatchError } from '../analysis/results.ts';
export type { ExperimentFile, GatesFile } from '../batch/experiment/schema.ts';
export type { Progress } from '../batch/play-batch.ts';
export { RunError } from '../batch/run-error.ts';
export { InputError } from '../sim/core/input-error.ts';
export { type JudgeOptions, judgeGates } from './gate.ts';
export { type RunOptions, runExperiment } from './run.ts';
