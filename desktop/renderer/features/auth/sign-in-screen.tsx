import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { useDocumentTitle } from '../../components/page.tsx';
import { queryClient, toast, useUrlState } from '../../kit.ts';
import { SignInForm } from './sign-in-form.tsx';

const SignInQuery = Type.Object({ redirectUrl: Type.String({ pattern: '^/admin(/(?!login)|$|\\?)' }) });

export function SignInScreen(): ReactNode {
  const [{ redirectUrl = '/admin' }] = useUrlState(SignInQuery);
  const navigate = useNavigate();
  useDocumentTitle('Anmelden');

  async function enter(): Promise<void> {
    queryClient.clear();
    await navigate({ href: redirectUrl, replace: true });
    toast.success('Erfolgreich angemeldet');
  }

  return (
    <main className="entrance">
      <div className="panel stack">
        <div className="brand">Belegwerk</div>
        <h1>Anmelden</h1>
        <SignInForm onSignedIn={enter} />
      </div>
    </main>
  );
}
