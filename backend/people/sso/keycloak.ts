/** OpenID Connect with a Keycloak realm. It is loaded on first use, since most installations never need it. */

import { createRemoteJWKSet, customFetch, errors, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { createTrustedFetch } from '#backend/platform/network/network-guard.ts';
import { ProxyFailure, type ProxySettings } from '#backend/platform/network/proxy.ts';
import type { KeycloakApplication } from '#common/api/people/instance.ts';
import { Problem } from '#common/errors.ts';

const TIMEOUT_SECONDS = 10;

/** Who the provider says someone is. */
export interface Identity {
  issuer: string;
  subject: string;
  mail: string;
  firstName: string;
  lastName: string;
  /** Those of the realm and of our two clients. Another client's roles are in other hands. */
  roles: string[];
  /** When the token that says so ends. */
  expiresAt: number;
}

/** What ties the provider's answer to the sign-on that asked for it. */
export interface Challenge {
  redirectUri: string;
  state: string;
  nonce: string;
  verifier: string;
}

export interface Grant {
  identity: Identity;
  refreshToken: string | undefined;
}

interface Claims {
  [name: string]: unknown;
  realm_access?: { roles?: unknown };
  resource_access?: Record<string, { roles?: unknown } | undefined>;
}

const refused = (detail?: string): Problem => new Problem('sso.refused', detail ? { detail } : {});

const textOf = (claim: unknown): string => (typeof claim === 'string' ? claim.toWellFormed().trim() : '');

/** Only a clear no is a refusal. Anything else may pass, and must not end anybody's session. */
function problemOfFailure(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof oidc.AuthorizationResponseError)
    return refused('Die Anmeldung wurde beim Anmeldedienst abgebrochen oder abgelehnt.');
  if (error instanceof errors.JWTExpired) return refused('Die Anmeldung ist abgelaufen. Bitte beginnen Sie von vorn.');
  if (error instanceof oidc.ResponseBodyError && error.error === 'invalid_grant') return refused();
  const { code = '', status } = error as { code?: string; status?: number };
  if (/^ERR_(JWT_|JWS_|JOSE_(ALG|NOT)|JWKS_NO_MATCH)|^OAUTH_(JWT_|INVALID_RESPONSE)/.test(code)) return refused();
  if (status === 401 || status === 403)
    return new Problem('sso.unreachable', { detail: 'Der Anmeldedienst nimmt Client-ID oder Client-Secret nicht an.' });
  return new Problem('sso.unreachable');
}

/** The first that fits the codes, names and statuses of an error and its causes says what to mend. */
const DISCOVERY_CAUSES: [RegExp, string][] = [
  [/proxy/, 'Der Proxy dieses Servers lässt keine Verbindung zum Anmeldedienst zu.'],
  [/ENOTFOUND|EAI_AGAIN/, 'Der Name in der Server-URL des Anmeldedienstes ist unbekannt.'],
  [/ECONNREFUSED/, 'Der Anmeldedienst nimmt unter der Server-URL keine Verbindung an.'],
  [/ALTNAME/, 'Das Zertifikat des Anmeldedienstes gilt nicht für den Namen in der Server-URL.'],
  [/CERT_HAS_EXPIRED/, 'Das Zertifikat des Anmeldedienstes ist abgelaufen.'],
  [
    /CERT|UNABLE_TO_VERIFY/,
    'Das Zertifikat des Anmeldedienstes ist nicht vertrauenswürdig. Eine eigene Zertifizierungsstelle gehört in NODE_EXTRA_CA_CERTS.',
  ],
  [/ERR_SSL|EPROTO/, 'Der Anmeldedienst spricht unter der Server-URL kein https.'],
  [
    /HTTP 404/,
    'Der Anmeldedienst kennt diesen Realm nicht. Vor Keycloak 17 muss die Server-URL außerdem auf „/auth“ enden.',
  ],
  [/HTTP 3\d\d/, 'Die Server-URL des Anmeldedienstes leitet auf eine andere Adresse weiter.'],
  [/HTTP 40[137]/, 'Der Anmeldedienst oder ein Proxy davor verweigert diesem Server den Zugriff.'],
  [/HTTP 5\d\d/, 'Der Anmeldedienst meldet eine Störung.'],
  [
    /ATTRIBUTE_COMPARISON/,
    'Der Anmeldedienst nennt sich anders als in der Server-URL. Sie muss zu „hostname“ oder „Frontend URL“ in Keycloak passen.',
  ],
  [/NOT_JSON|PARSE_ERROR|INVALID_RESPONSE/, 'Unter der Server-URL antwortet kein Keycloak.'],
  [/TIMEOUT|TIMEDOUT|ABORT/i, 'Der Anmeldedienst antwortet nicht rechtzeitig.'],
];

function listSymptoms(error: unknown): string[] {
  if (typeof error !== 'object' || error === null) return [];
  if (error instanceof ProxyFailure) return ['proxy'];
  const { code = '', name = '', status, cause } = error as Partial<Error> & { code?: string; status?: number };
  return [code, name, status ? `HTTP ${status}` : '', ...listSymptoms(cause)];
}

function explainDiscoveryFailure(error: unknown): Problem {
  const symptoms = listSymptoms(error).join(' ');
  const [, cause] = DISCOVERY_CAUSES.find(([pattern]) => pattern.test(symptoms)) ?? [];
  return new Problem('sso.unreachable', cause ? { detail: `${cause} Bitte wenden Sie sich an Ihre IT.` } : {});
}

export class Keycloak {
  readonly #application: KeycloakApplication;
  readonly #issuer: string;
  readonly #fetch: ReturnType<typeof createTrustedFetch>;

  /** The client secret is in the clear here. */
  constructor(application: KeycloakApplication, settings: ProxySettings) {
    this.#fetch = createTrustedFetch(settings);
    this.#application = application;
    this.#issuer = `${application.serverUrl.replace(/\/+$/, '')}/realms/${encodeURIComponent(application.realm)}`;
  }

  begin(redirectUri: string): Promise<{ url: string; challenge: Challenge }> {
    return this.#ask(async (client) => {
      const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
      const { href } = oidc.buildAuthorizationUrl(client, {
        redirect_uri: redirectUri,
        scope: 'openid email profile',
        state,
        nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url: href, challenge: { redirectUri, state, nonce, verifier } };
    });
  }

  /** `signOutUrl` ends the provider's own session, and then leads to `afterSignOut`. */
  finish(challenge: Challenge, answer: string, afterSignOut: string): Promise<Grant & { signOutUrl: string }> {
    return this.#ask(async (client) => {
      const callback = Object.assign(new URL(challenge.redirectUri), { search: answer });
      const tokens = await oidc.authorizationCodeGrant(client, callback, {
        pkceCodeVerifier: challenge.verifier,
        expectedState: challenge.state,
        expectedNonce: challenge.nonce,
      });
      const signOut = { id_token_hint: tokens.id_token ?? '', post_logout_redirect_uri: afterSignOut };
      return { ...(await this.#grantOf(client, tokens)), signOutUrl: oidc.buildEndSessionUrl(client, signOut).href };
    });
  }

  refresh(refreshToken: string): Promise<Grant> {
    return this.#ask(async (client) => this.#grantOf(client, await oidc.refreshTokenGrant(client, refreshToken)));
  }

  identify(accessToken: string): Promise<Identity> {
    return this.#ask((client) => this.#identityOf(client, accessToken));
  }

  async #ask<Result>(work: (client: oidc.Configuration) => Promise<Result>): Promise<Result> {
    const client = await this.#discover().catch((error: unknown) => {
      throw explainDiscoveryFailure(error);
    });
    return work(client).catch((error: unknown) => {
      throw problemOfFailure(error);
    });
  }

  async #discover(): Promise<oidc.Configuration> {
    const options = { timeout: TIMEOUT_SECONDS, execute: this.#relaxations(), [oidc.customFetch]: this.#fetch };
    return oidc.discovery(new URL(this.#issuer), this.#application.publicClient, undefined, oidc.None(), options);
  }

  async #grantOf(client: oidc.Configuration, tokens: oidc.TokenEndpointResponse): Promise<Grant> {
    const identity = await this.#identityOf(client, tokens.access_token);
    return { identity, refreshToken: tokens.refresh_token };
  }

  /** Asks the provider where there is a client for that, which also notices a revoked token. Else checks the signature. */
  async #claimsOf(client: oidc.Configuration, accessToken: string): Promise<Claims> {
    const { privateClient, privateClientSecret } = this.#application;
    const server = client.serverMetadata();
    if (!privateClient || !privateClientSecret) {
      const keys = createRemoteJWKSet(new URL(server.jwks_uri ?? ''), {
        timeoutDuration: TIMEOUT_SECONDS * 1000,
        [customFetch]: this.#fetch,
      });
      return (await jwtVerify(accessToken, keys, { requiredClaims: ['exp'], clockTolerance: 10 })).payload;
    }
    const confidential = new oidc.Configuration(server, privateClient, privateClientSecret);
    confidential[oidc.customFetch] = this.#fetch;
    confidential.timeout = TIMEOUT_SECONDS;
    for (const relax of this.#relaxations()) relax(confidential);
    const claims = await oidc.tokenIntrospection(confidential, accessToken);
    if (!claims.active) {
      throw refused(
        'Der Anmeldedienst erkennt die Anmeldung nicht an. Bleibt es dabei, fehlt dem öffentlichen Client in Keycloak wohl der Audience-Mapper für den vertraulichen.',
      );
    }
    return claims;
  }

  #relaxations(): ((client: oidc.Configuration) => void)[] {
    // oxlint-disable-next-line typescript/no-deprecated -- marked so to stand out; the owner has entered an http address
    return this.#issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
  }

  /** Keycloak puts roles into the access token and not into the ID token. */
  async #identityOf(client: oidc.Configuration, accessToken: string): Promise<Identity> {
    const { publicClient, privateClient } = this.#application;
    const claims = await this.#claimsOf(client, accessToken);
    const [subject, mail] = [textOf(claims.sub), textOf(claims.email).toLowerCase()];
    if (claims.iss !== this.#issuer) throw refused('Die Anmeldung stammt von einem anderen Anmeldedienst.');
    // A realm calls the tokens of all its clients valid, and its ID and refresh tokens too.
    if ((claims.azp ?? claims.client_id) !== publicClient)
      throw refused('Die Anmeldung gilt für eine andere Anwendung.');
    if ((claims.typ ?? 'Bearer') !== 'Bearer' || !subject || typeof claims.exp !== 'number') throw refused();
    if (!/^\S+@\S+$/.test(mail) || mail.length > 254) {
      throw new Problem('auth.unverified', {
        title: 'E-Mail-Adresse fehlt',
        detail:
          'Der Anmeldedienst nennt zu Ihrem Konto keine E-Mail-Adresse. Bitte lassen Sie sie von Ihrer IT eintragen.',
      });
    }
    if (claims.email_verified !== true) {
      throw new Problem('auth.unverified', {
        detail:
          'Ihre E-Mail-Adresse gilt beim Anmeldedienst nicht als bestätigt. Für Konten aus Active Directory oder LDAP muss Ihre IT in Keycloak unter „User federation“ den Schalter „Trust Email“ einschalten.',
      });
    }
    const blocks = [
      claims.realm_access,
      claims.resource_access?.[publicClient],
      claims.resource_access?.[privateClient],
    ];
    return {
      issuer: this.#issuer,
      subject,
      expiresAt: claims.exp * 1000,
      mail,
      firstName: textOf(claims.given_name).slice(0, 100).toWellFormed(),
      lastName: textOf(claims.family_name).slice(0, 100).toWellFormed(),
      roles: blocks.flatMap((block) => [block?.roles ?? []].flat().map(textOf)),
    };
  }
}
