import type { Context as KoaContext } from 'koa';

const NAME = 'belegwerk_session';

export const sessionTokenOf = (http: KoaContext): string | undefined => http.cookies.get(NAME);

/** Sets the cookie, or with null removes it. It is Lax, so that a link from a mail arrives signed in. */
export function setSessionCookie(
  http: KoaContext,
  publicUrl: string,
  session: { token: string; expiresAt: number } | null,
): void {
  // TLS ends at the proxy, so the public address decides and not this connection.
  http.cookies.secure = publicUrl.startsWith('https:');
  http.cookies.set(NAME, session?.token ?? null, {
    httpOnly: true,
    sameSite: 'lax',
    expires: new Date(session?.expiresAt ?? 0),
  });
}
