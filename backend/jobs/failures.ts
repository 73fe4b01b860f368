/** Thrown by a job that must not be tried again. Its message is shown to staff. */
export class PermanentFailure extends Error {}

/** Thrown by a job that was asked to wait. It runs again at the given time, and this attempt does not count. */
export class TryLater extends Error {
  readonly dueAt: number;

  constructor(message: string, dueAt: number) {
    super(message);
    this.dueAt = dueAt;
  }
}
