import type { ReactNode } from 'react';
import type { WaitingWish } from '#common/api/booking/waiting-list.ts';
import { formatItem, formatPeriod } from '#common/domain/format.ts';
import { IconLine } from '#portal/components/icon.tsx';

export function WishCard({ wish, children }: { wish: WaitingWish; children?: ReactNode }): ReactNode {
  return (
    <section className="card stack">
      <div className="stack-small">
        <h2>{formatItem(wish.amount, wish.title)}</h2>
        {wish.timeBegin !== null && <IconLine icon="calendar">{formatPeriod(wish)}</IconLine>}
      </div>
      {children}
    </section>
  );
}
