import type { ReactNode } from 'react';
import type { HistoryEntry } from '#common/api/platform/history.ts';
import { formatDateTime } from '#common/domain/format.ts';
import type { Source } from '../app/api.ts';
import { Loaded } from './states.tsx';

/** What follows an empty line, such as the text of a message, is folded away. */
function Note({ text }: { text: string }): ReactNode {
  const [head, ...paragraphs] = text.split('\n\n');
  if (paragraphs.length === 0) return <div>{text}</div>;
  return (
    <details>
      <summary>{head}</summary>
      {paragraphs.join('\n\n')}
    </details>
  );
}

/** Who did what and when, newest first. */
export function History({ source }: { source: Source<HistoryEntry[]> }): ReactNode {
  return (
    <Loaded source={source}>
      {(entries) => (
        <ol className="history">
          {entries.toReversed().map(({ id, time, title, actor, note, changes }) => (
            <li key={id}>
              <strong>{title}</strong>
              <div className="muted">
                {formatDateTime(time)} · {actor}
              </div>
              {note && <Note text={note} />}
              {changes.map(({ label, from, to }) => (
                <div key={label}>
                  {label}: {from || 'leer'} → {to || 'leer'}
                </div>
              ))}
            </li>
          ))}
        </ol>
      )}
    </Loaded>
  );
}
