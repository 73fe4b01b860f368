import { InputGroup } from '@blueprintjs/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useActions } from '../app/actions.ts';

const PAUSE_MS = 200;

/** The value once it has stopped changing. It is compared by identity. */
export function useDebounced<T>(value: T, pauseMs = PAUSE_MS): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pauseMs);
    return () => clearTimeout(timer);
  }, [value, pauseMs]);
  return settled;
}

interface SearchBoxProps {
  placeholder: string;
  value: string | undefined;
  /** Called after a pause in typing. */
  onChange: (value: string) => void;
}

export function SearchBox({ placeholder, value = '', onChange }: SearchBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef(0);
  /** What is being typed, which is ahead of `value`. */
  const [draft, setDraft] = useState<string>();
  useActions([{ label: 'In der Liste suchen', icon: 'search', shortcut: 'mod+f', run: () => input.current?.select() }]);
  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <InputGroup
      type="search"
      className="search-box"
      leftIcon="search"
      inputRef={input}
      placeholder={placeholder}
      aria-label={placeholder.replace(/\.+$/, '')}
      spellCheck={false}
      value={draft ?? value}
      onValueChange={(text) => {
        setDraft(text);
        clearTimeout(timer.current);
        timer.current = window.setTimeout(onChange, PAUSE_MS, text);
      }}
      onBlur={() => {
        clearTimeout(timer.current);
        if (draft !== undefined && draft.trim() !== value.trim()) onChange(draft);
        setDraft(undefined);
      }}
    />
  );
}
