import type { ReactNode } from 'react';
import './series.css';

/** The frame of a stored series, as its booker sees it. */
export function SeriesCard({ id, badge, children }: { id: string; badge?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="card stack" aria-label={`Serienbuchung ${id}`}>
      <div className="row apart">
        <p>
          <span className="muted small">Seriennummer</span> <strong className="booking-number">{id}</strong>
        </p>
        {badge}
      </div>
      {children}
    </section>
  );
}
