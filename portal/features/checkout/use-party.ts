import { useQuery } from '@tanstack/react-query';
import type { OwnCustomer } from '#common/api/booking/checkout.ts';
import { api } from '#portal/api.ts';
import { useSession } from '../../session.ts';
import { useKeptTerm } from '../orders/kept.ts';

export const MYSELF = 'myself';
export const ANOTHER_COMPANY = 'another';

/** Whom a signed-in visitor books for. */
export interface Party {
  /** The clubs and companies that they book for. Without any there is nothing to choose. */
  clubs: OwnCustomer[];
  /** A club's number, `MYSELF` or `ANOTHER_COMPANY`; undefined until they have chosen. */
  value: string | undefined;
  /** The customer that the order will join, where that is known. */
  customer: OwnCustomer | undefined;
  /** What the order sends. Null never joins a club that is not named, also where the clubs could not be loaded. */
  customerId: string | null;
  /** The name that the choice puts in place of the typed company. */
  company: string | undefined;
  /** Nothing is ordered before it is known whether there is a choice. */
  isLoading: boolean;
  choose: (value: string) => void;
}

export const nameCustomer = ({ company, name }: OwnCustomer): string => company || name;

export function useParty(offer: { id: string; tenantId: string }, typedCompany: string): Party {
  const user = useSession()?.user;
  const { data: customers = [], isLoading } = useQuery({
    queryKey: ['checkout', 'customers', offer.tenantId],
    queryFn: () => api('GET /api/{tenantId}/checkout/customers', { params: { tenantId: offer.tenantId } }),
    enabled: user !== undefined,
  });
  const [kept, choose] = useKeptTerm(offer.id, 'party');
  const clubs = customers.filter(({ isPersonal }) => !isPersonal);
  const personal = customers.find(({ isPersonal }) => isPersonal);
  if (clubs.length === 0)
    return {
      clubs,
      value: undefined,
      customer: typedCompany ? undefined : personal,
      customerId: null,
      company: undefined,
      isLoading,
      choose,
    };

  // Nothing is chosen beforehand, since a wrong guess would put a private party on the club's bill.
  const value = [MYSELF, ANOTHER_COMPANY, ...clubs.map(({ id }) => id)].find((option) => option === kept);
  const club = clubs.find(({ id }) => id === value);
  if (value === MYSELF)
    return { clubs, value, customer: personal, customerId: personal?.id ?? null, company: '', isLoading, choose };
  return {
    clubs,
    value,
    customer: club,
    customerId: club?.id ?? null,
    company: club && nameCustomer(club),
    isLoading,
    choose,
  };
}
