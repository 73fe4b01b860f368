import { useEffect, useRef, type ReactNode } from 'react';
import { Icon } from '#portal/components/icon.tsx';

const TYPING_PAUSE_MS = 250;

export function SearchBox({ value, onSearch }: { value: string; onSearch: (text: string) => void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<number>(undefined);

  // The address leads (the back button, a reset), except while the visitor is typing.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(pause.current), []);

  function searchAfter(delay: number): void {
    clearTimeout(pause.current);
    pause.current = window.setTimeout(() => onSearch(input.current?.value.trim() ?? ''), delay);
  }

  return (
    <search className="search-box">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        className="input"
        aria-label="Angebote durchsuchen"
        placeholder="Was möchten Sie buchen?"
        enterKeyHint="search"
        maxLength={200}
        defaultValue={value}
        onChange={() => searchAfter(TYPING_PAUSE_MS)}
        onKeyDown={(event) => event.key === 'Enter' && searchAfter(0)}
      />
    </search>
  );
}
