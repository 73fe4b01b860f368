import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '#portal/api.ts';
import { NoMailNotice } from '#portal/components/no-mail.tsx';
import { ErrorNotice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { useInstanceHasMail } from '#portal/instance.ts';

export async function resendVerification(id: string): Promise<void> {
  await api('POST /auth/resendverificationemail', { body: { id } });
  showToast('Bestätigungs-E-Mail gesendet');
}

export const noConfirmationMail = <NoMailNotice>Ihre Adresse lässt sich deshalb noch nicht bestätigen.</NoMailNotice>;

export function ResendButton({ address }: { address: string }): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: resendVerification });
  if (!useInstanceHasMail()) return noConfirmationMail;
  return (
    <>
      <button type="button" className="button" aria-busy={isPending} onClick={() => !isPending && mutate(address)}>
        Bestätigungs-E-Mail erneut senden
      </button>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
