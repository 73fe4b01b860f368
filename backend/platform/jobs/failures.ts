/** Thrown by a job that must not be tried again. Its message is shown to staff. */
export class PermanentFailure extends Error {}

/** Thrown by a job that failed and knows when another attempt makes sense. Its message is shown to staff. */
export class FailureUntil extends Error {
  readonly dueAt: number;
  /** False where the job did not even try, which does not bring it closer to being given up. */
  readonly isAttempt: boolean;

  constructor(message: string, { dueAt, isAttempt }: { dueAt: number; isAttempt: boolean }) {
    super(message);
    this.dueAt = dueAt;
    this.isAttempt = isAttempt;
  }
}

/** Thrown by a job that was asked to wait. It runs again at the given time, and this attempt does not count. */
export class TryLater extends Error {
  readonly dueAt: number;

  constructor(message: string, dueAt: number) {
    super(message);
    this.dueAt = dueAt;
  }
}
