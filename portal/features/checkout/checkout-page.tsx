import { useQuery } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { FailedPage, NotFoundPage } from '#portal/components/error-pages.tsx';
import { PageSkeleton } from '#portal/components/states.tsx';
import { CheckoutForm } from './checkout-form.tsx';
import { fetchTerms } from './queries.ts';

function LoadedCheckout({ id }: { id: string }): ReactNode {
  const { data, error, refetch } = useQuery({ queryKey: ['checkout', id], queryFn: () => fetchTerms(id) });
  if (data) return <CheckoutForm key={id} {...data} />;
  return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;
}

export function CheckoutPage(): ReactNode {
  const { id } = useSearch({ from: '/checkout' });
  return id ? <LoadedCheckout id={id} /> : <NotFoundPage text="Bitte wählen Sie zuerst ein Angebot." />;
}
