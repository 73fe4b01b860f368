import type { ReactNode } from 'react';
import type { HistoryEntry } from '#common/api/platform/history.ts';
import { formatDateTime } from '#common/domain/format.ts';
import type { Source } from '../app/api.ts';
import { Loaded } from './states.tsx';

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
              {note && <div>{note}</div>}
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
