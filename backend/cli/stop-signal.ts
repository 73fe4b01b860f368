/**
 * Resolves when the process is asked to end. Further signals change nothing, as npm passes on a Ctrl+C that the
 * terminal has delivered already.
 */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());

    // npm signals the shell that it started us with, and that shell ends without passing the signal on.
    if (!process.env.npm_lifecycle_event) return;
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve(), 250).unref();
  });
}
