import { useEffect, useState } from 'react';

function read<T>(key: string, initial: T): T {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? 'null') as T | null) ?? initial;
  } catch {
    return initial;
  }
}

const changes = new EventTarget();

/** State that this computer remembers, such as a width or a chosen view. All who use one key see the same. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => read(key, initial));
  useEffect(() => {
    const follow = (event: Event): void => setValue((event as CustomEvent<T>).detail);
    changes.addEventListener(key, follow);
    return () => changes.removeEventListener(key, follow);
  }, [key]);
  return [
    value,
    (next) => {
      localStorage.setItem(key, JSON.stringify(next));
      changes.dispatchEvent(new CustomEvent(key, { detail: next }));
    },
  ];
}
