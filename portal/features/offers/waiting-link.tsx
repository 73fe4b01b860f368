import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { useTenant } from './queries.ts';

interface Props {
  offer: Offer;
  amount?: number;
  period?: Interval | null;
  /** Where waiting is all that is left to do. */
  isMain?: boolean;
  children?: ReactNode;
}

/** Leads to the waiting list, where the tenant keeps one. */
export function WaitingLink({ offer, amount, period, isMain, children = 'Auf die Warteliste' }: Props): ReactNode {
  if (!useTenant(offer.tenantId)?.hasWaitingList || !offer.isBookable) return null;
  const link = (
    <Link
      to="/warteliste"
      search={{ id: offer.id, amount, ...period }}
      className={isMain ? 'button primary large' : ''}
    >
      {children}
    </Link>
  );
  return isMain ? link : <p className="small">{link}</p>;
}
