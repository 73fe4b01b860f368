import type { ReactNode } from 'react';
import { useDocumentTitle } from '#desktop/renderer/components/page.tsx';
import { ChapterSection } from './chapter.tsx';
import { billing } from './parts/billing.ts';
import { clubs } from './parts/clubs.ts';
import { desk } from './parts/desk.ts';
import { events } from './parts/events.ts';
import { setup } from './parts/setup.ts';
import { start } from './parts/start.ts';
import { treasury } from './parts/treasury.ts';
import './handbook.css';

const parts = [start, desk, clubs, events, billing, treasury, setup];

/** A page of its own that asks the server for nothing, so it also opens while there is none. */
export function Handbook(): ReactNode {
  useDocumentTitle('Handbuch');
  return (
    <div className="handbook">
      <nav aria-label="Inhalt" className="no-print">
        {parts.map((part) => (
          <div key={part.title}>
            <b>{part.title}</b>
            {part.chapters.map(({ id, title }) => (
              <a key={id} href={`#${id}`}>
                {title}
              </a>
            ))}
          </div>
        ))}
      </nav>
      <main>
        <h1>Handbuch</h1>
        <div className="muted">
          Die täglichen Aufgaben, Schritt für Schritt. Die Bilder zeigen eine erfundene Stadt.
        </div>
        {parts
          .flatMap(({ chapters }) => chapters)
          .map((chapter) => (
            <ChapterSection key={chapter.id} {...chapter} />
          ))}
      </main>
    </div>
  );
}
