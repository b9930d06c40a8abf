import type { BatchResult } from '../analysis/results.ts';
import { type JudgeOptions, judgeGates } from './gate.ts';

/** Writes the dashboard of a stored batch: to `report`, or else beside the database. */
export function writeReport({ report = true, ...options }: JudgeOptions = {}): Promise<BatchResult> {
  return judgeGates({ ...options, report });
}
