export interface Progress {
  update: (text: string) => void;
  end: () => void;
}

/** One line that keeps changing on a terminal, and a line every few seconds in a log. */
export function showProgress(): Progress {
  const { stderr } = process;
  const intervalMs = stderr.isTTY ? 100 : 5000;
  let lastShown = performance.now();
  return {
    update(text): void {
      if (performance.now() - lastShown < intervalMs) return;
      lastShown = performance.now();
      stderr.write(stderr.isTTY ? `\r${text}\x1B[K` : `${text}\n`);
    },
    end(): void {
      if (stderr.isTTY) stderr.write('\r\x1B[K');
    },
  };
}
