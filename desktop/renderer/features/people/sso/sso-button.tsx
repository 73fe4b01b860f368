import { Button, Callout } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Session } from '#common/api/people/auth.ts';
import { Problem, problemOf } from '#common/errors.ts';
import { client, platform } from '#desktop/renderer/kit.ts';
import { bridge } from '#desktop/renderer/platform/index.ts';

const POLL_MS = 1000;

interface SsoButtonProps {
  /** In a browser, where to come back to. Without it this page stays, with all that is typed into it. */
  redirectUrl?: string;
  isPrimary?: boolean;
  onSignedIn: (session: Session) => unknown;
}

/** The tabs of a browser share their cookies, so this one only has to wait for a session. */
async function signOnInNewTab(signal: AbortSignal): Promise<Session | null> {
  platform.openOutside('/login/sso?closes=1');
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const session = await client('GET /auth/me').catch(() => null);
    if (session) return session;
  }
  return null;
}

async function signOn(redirectUrl: string | undefined, signal: AbortSignal): Promise<Session | null> {
  if (bridge) {
    signal.addEventListener('abort', () => void bridge?.cancelSignOn());
    const { isSignedIn, problem } = await bridge.signOn();
    if (problem) throw new Problem(problem.code, problem);
    return isSignedIn ? client('GET /auth/me') : null;
  }
  if (redirectUrl === undefined) return signOnInNewTab(signal);
  location.assign((await client('POST /auth/sso/start', { body: { redirectUrl } })).url);
  return null;
}

export function SsoButton({ redirectUrl, isPrimary, onSignedIn }: SsoButtonProps): ReactNode {
  const attempt = useRef<AbortController>(undefined);
  useEffect(() => () => attempt.current?.abort(), []);
  const { mutate, error, isPending } = useMutation({
    async mutationFn() {
      attempt.current = new AbortController();
      const session = await signOn(redirectUrl, attempt.current.signal);
      if (session) await onSignedIn(session);
    },
  });
  const isWaiting = isPending && (bridge !== undefined || redirectUrl === undefined);

  return (
    <>
      {error && (
        <Callout compact intent="danger" role="alert">
          {problemOf(error).detail}
        </Callout>
      )}
      {isWaiting && <output>Bitte melden Sie sich in dem Browserfenster an, das sich geöffnet hat.</output>}
      <Button
        fill
        data-autofocus={isPrimary}
        intent={isPrimary && !isWaiting ? 'primary' : 'none'}
        icon={isWaiting ? undefined : 'key'}
        text={isWaiting ? 'Anmeldung abbrechen' : 'Mit Single Sign-on anmelden'}
        onClick={() => (isPending ? attempt.current?.abort() : mutate())}
      />
    </>
  );
}
