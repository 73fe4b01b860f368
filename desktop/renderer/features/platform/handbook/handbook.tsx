import type { ReactNode } from 'react';
import { useDocumentTitle } from '#desktop/renderer/components/page.tsx';
import { chapters, withMarks, type Chapter } from './chapters.tsx';
import './handbook.css';

const pictures = import.meta.glob<string>('./pictures/*.webp', { eager: true, import: 'default' });

function ChapterSection({ id, title, picture, steps, note }: Chapter): ReactNode {
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      <ol>
        {steps.map((step) => (
          <li key={step}>{withMarks(step)}</li>
        ))}
      </ol>
      {['light', 'dark'].map((theme) => (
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

/** A page of its own that asks the server for nothing, so it also opens while there is none. */
export function Handbook(): ReactNode {
  useDocumentTitle('Handbuch');
  return (
    <div className="handbook">
      <nav aria-label="Inhalt" className="no-print">
        {chapters.map(({ id, title }) => (
          <a key={id} href={`#${id}`}>
            {title}
          </a>
        ))}
      </nav>
      <main>
        <h1>Handbuch</h1>
        <div className="muted">
          Die täglichen Aufgaben, Schritt für Schritt. Die Bilder zeigen eine erfundene Stadt.
        </div>
        {chapters.map((chapter) => (
          <ChapterSection key={chapter.id} {...chapter} />
        ))}
      </main>
    </div>
  );
}
