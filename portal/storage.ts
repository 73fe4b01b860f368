interface Stored<T> {
  read: () => T | null;
  write: (value: T | null) => void;
}

/** A value in the browser's storage. Where the browser forbids storing, it lasts until the page is left. */
export function stored<T>(area: 'localStorage' | 'sessionStorage', key: string): Stored<T> {
  let inMemory: T | null = null;
  return {
    read() {
      try {
        return (JSON.parse(window[area].getItem(key) ?? 'null') as T | null) ?? inMemory;
      } catch {
        return inMemory;
      }
    },
    write(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        inMemory = null;
      } catch {
        inMemory = value;
      }
    },
  };
}

/** Drops all that this tab has kept, for the next person at a shared computer. */
export function forgetVisit(): void {
  try {
    sessionStorage.clear();
  } catch {
    // Nothing was stored then.
  }
}
