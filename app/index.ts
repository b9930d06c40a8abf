// For the fields that each analysis adds to the type of a result.
import '../reports/sections/analyses.ts';

export type { ActionContext, GameContext, PlayerContext, SeatContext } from '../ai/search/turn-rules.ts';
export type { Comparison } from '../analysis/compare/results.ts';
export type { ContentPair, ContentResult, ContentRow } from '../analysis/content/results.ts';
export type { DryRunResult } from '../analysis/dry-run-result.ts';
export type { ExploitResult } from '../analysis/exploit/results.ts';
export type { Verdict } from '../analysis/gates/verdict.ts';
export type { WinMatrix } from '../analysis/metagame/matrix.ts';
export type { ReplayResult } from '../analysis/replay-result.ts';
export type { BatchResult, BatchVerdict, ErrorGroup, Figure, GateResult, MatchError } from '../analysis/results.ts';
export type { Effect } from '../analysis/studies/levers.ts';
export type { SweepResult } from '../analysis/studies/sweep.ts';
export type { TuneResult } from '../analysis/tune/results.ts';
export type { CheckResult } from '../batch/check/results.ts';
export type { ExperimentFile, GatesFile } from '../batch/experiment/schema.ts';
export {
  type BoardgameDefinition,
  defineGame,
  type EngineDefinition,
  type FastDefinition,
  type RulesDefinition,
} from '../batch/games/modules/definition.ts';
export type { Progress } from '../batch/run/play-batch.ts';
export { RunError } from '../batch/run/run-error.ts';
export type { Frame, Mark, Piece } from '../sim/core/frame.ts';
export type { DataTree, GameEvent, Match, Outcome, Readings, RecordTurn } from '../sim/core/game.ts';
export { InputError } from '../sim/core/input-error.ts';
export type { Random } from '../sim/core/random.ts';
export type { Rules } from '../sim/core/rules.ts';
export { type CheckOptions, checkGame } from './check.ts';
export { compareBatches } from './compare.ts';
export { analyseContent, type ContentOptions } from './content.ts';
export { type ExploitOptions, exploitExperiment } from './exploit.ts';
export { type ExportOptions, type ExportResult, exportBatch } from './export.ts';
export { type JudgeOptions, judgeGates } from './gate.ts';
export { type ImportOptions, type ImportResult, importTelemetry } from './import.ts';
export { type MergeOptions, mergeShards } from './merge.ts';
export { type ReplayOptions, replayMatch } from './replay.ts';
export { writeReport } from './report.ts';
export { type RunOptions, runExperiment } from './run.ts';
export type { RunResult } from './shard.ts';
export { type TuneOptions, tuneExperiment } from './tune.ts';
