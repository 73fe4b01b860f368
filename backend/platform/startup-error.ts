/** A reason not to go on that the operator can mend. Its message is one German line that says what to do. */
export class StartupError extends Error {
  override name = 'StartupError';
}
