import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '#portal/api.ts';
import { ErrorNotice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';

export async function resendVerification(id: string): Promise<void> {
  await api('POST /auth/resendverificationemail', { body: { id } });
  showToast('Bestätigungs-E-Mail gesendet');
}

export function ResendButton({ address }: { address: string }): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: resendVerification });
  return (
    <>
      <button type="button" className="button" aria-busy={isPending} onClick={() => !isPending && mutate(address)}>
        Bestätigungs-E-Mail erneut senden
      </button>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
