/** The input was sound, but the job could not finish. Its message is shown without a stack. */
export class RunError extends Error {
  override readonly name = 'RunError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
