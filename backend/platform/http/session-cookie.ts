import type { Context as KoaContext } from 'koa';

const NAME = 'belegwerk_session';

interface Cookie {
  token: string;
  expiresAt: number;
}

export const sessionTokenOf = (http: KoaContext): string | undefined => http.cookies.get(NAME);

/** Sets a cookie, or with null removes it. It is Lax, so that a link from a mail arrives signed in. */
export function setCookie(http: KoaContext, publicUrl: string, name: string, value: Cookie | null): void {
  // TLS ends at the proxy, so the public address decides and not this connection.
  http.cookies.secure = publicUrl.startsWith('https:');
  http.cookies.set(name, value?.token ?? null, {
    httpOnly: true,
    sameSite: 'lax',
    expires: new Date(value?.expiresAt ?? 0),
  });
}

export const setSessionCookie = (http: KoaContext, publicUrl: string, session: Cookie | null): void =>
  setCookie(http, publicUrl, NAME, session);
