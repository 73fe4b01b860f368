import type { ReactNode } from 'react';
import { formatShortcut } from '#desktop/renderer/app/actions.ts';

interface Chapter {
  id: string;
  title: string;
  /** Says what the picture shows, if the chapter has one. `npm run screenshots` takes it under the chapter's `id`. */
  picture?: string;
  /** Words in „…“ are set bold: they stand on the screen. `{mod+k}` is a key. */
  steps: string[];
  note: string;
}

/** The chapters that stand under one heading in the table of contents. */
export interface Part {
  title: string;
  chapters: Chapter[];
}

const pictures = import.meta.glob<string>('./pictures/*.webp', { eager: true, import: 'default' });

const withMarks = (text: string): ReactNode[] =>
  text.split(/(„.+?“|\{.+?\})/).map((part, index) => {
    if (part.startsWith('„')) return <b key={index}>{part.slice(1, -1)}</b>;
    return part.startsWith('{') ? <kbd key={index}>{formatShortcut(part.slice(1, -1))}</kbd> : part;
  });

export function ChapterSection({ id, title, picture, steps, note }: Chapter): ReactNode {
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      <ol>
        {steps.map((step) => (
          <li key={step}>{withMarks(step)}</li>
        ))}
      </ol>
      {picture &&
        ['light', 'dark'].map((theme) => (
          <img
            key={theme}
            src={pictures[`./pictures/${id}-${theme}.webp`]}
            data-theme={theme}
            alt={picture}
            width={1200}
            height={700}
            loading={theme === 'dark' ? 'lazy' : undefined}
          />
        ))}
      <p>{withMarks(note)}</p>
    </section>
  );
}
