import { Button, InputGroup } from '@blueprintjs/core';
import { useRef, type ReactNode } from 'react';
import { toast } from '../app/toast.tsx';

/** A text to pass on, with a button that copies it. */
export function CopyLine({ label, text }: { label: string; text: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      toast.success('Kopiert');
    } catch {
      // A browser has no clipboard for a page on plain HTTP.
      toast.show({ type: 'info', title: 'Der Text ist markiert. Bitte kopieren Sie ihn mit Strg+C.' });
    }
  }
  return (
    <InputGroup
      readOnly
      inputRef={input}
      aria-label={label}
      value={text}
      onFocus={({ target }) => target.select()}
      rightElement={
        <Button
          variant="minimal"
          icon="duplicate"
          text="Kopieren"
          aria-label={`${label} kopieren`}
          onClick={() => void copy()}
        />
      }
    />
  );
}
