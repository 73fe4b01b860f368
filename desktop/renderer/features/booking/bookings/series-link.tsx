import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

export const seriesPathOf = (id: string): string => `/admin/wiederkehrende-buchung/${id}`;

export function SeriesLink({ id }: { id: string | null }): ReactNode {
  return (
    id && (
      <Link to={seriesPathOf(id)} className="code" aria-label={`Wiederkehrende Buchung ${id}`}>
        {id}
      </Link>
    )
  );
}
