import { net } from 'electron';
import type { ServerFault, ServerSetting } from '../bridge.ts';
import { serverOriginOf } from './addresses.ts';
import { appVersion } from './app-version.ts';
import { log } from './log.ts';
import { policy } from './policy.ts';
import { saveSettings, settings } from './settings.ts';
import { compareVersions } from './version.ts';

const PATIENCE_MS = 10_000;

/** The policy's address, else that of BELEGWERK_SERVER_URL, else the user's. */
export function getServer(): ServerSetting {
  const fixed = policy().serverUrl ?? serverOriginOf(process.env.BELEGWERK_SERVER_URL ?? '');
  return { url: fixed ?? settings().serverUrl ?? null, isFixed: fixed !== null };
}

/** Asks the server with the session's cookie, through the system's proxy and certificates. */
export async function fetchFromServer(path: string, init: RequestInit = {}): Promise<Response> {
  const { url } = getServer();
  if (!url || !path.startsWith('/')) throw new Error('There is no such path on the server.');
  return net.fetch(url + path, { ...init, credentials: 'include', bypassCustomProtocolHandlers: true });
}

const unreachable = (detail: string): ServerFault => ({ title: 'Server nicht erreichbar', detail });

function explain(error: unknown): ServerFault {
  const reason = String(error);
  if (/ERR_(CERT|SSL)/.test(reason)) {
    return {
      title: 'Verbindung nicht sicher',
      detail: 'Dieser Computer vertraut dem Zertifikat des Servers nicht. Bitte wenden Sie sich an Ihre IT.',
    };
  }
  if (/ERR_(PROXY|TUNNEL)/.test(reason))
    return unreachable('Der Proxy stellt keine Verbindung her. Bitte wenden Sie sich an Ihre IT.');
  if (reason.includes('ERR_NAME_NOT_RESOLVED'))
    return unreachable(
      'Diese Adresse ist im Netzwerk nicht bekannt. Bitte prüfen Sie die Schreibweise und Ihre Verbindung.',
    );
  return unreachable('Der Server antwortet nicht. Bitte prüfen Sie die Adresse und Ihre Netzwerkverbindung.');
}

/** The API only grows, so any server will do that is not of an older minor version than the app. */
export async function checkServer(url = getServer().url): Promise<ServerFault | null> {
  try {
    const response = await net.fetch(`${url}/health`, { cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status >= 500)
      return unreachable('Der Server ist gerade nicht bereit. Bitte versuchen Sie es gleich erneut.');
    const health = (await response.json().catch(() => null)) as { status?: unknown; version?: unknown } | null;
    if (health?.status !== 'ok' || typeof health.version !== 'string')
      return unreachable('Unter dieser Adresse läuft kein Belegwerk-Server.');
    if (compareVersions(health.version, appVersion, 2) >= 0) return null;
    return {
      title: 'Der Server ist zu alt',
      detail: `Der Server hat die Version ${health.version}, diese App die Version ${appVersion}. Bitte lassen Sie den Server von Ihrer IT aktualisieren. Bis dahin können Sie im Browser unter ${url}/admin arbeiten.`,
    };
  } catch (error) {
    log('warn', `${url} cannot be reached: ${String(error)}`);
    return explain(error);
  }
}

export async function setServer(address: string): Promise<ServerFault | null> {
  if (getServer().isFixed) return { title: 'Nicht erlaubt', detail: 'Ihre IT hat die Serveradresse festgelegt.' };
  const serverUrl = serverOriginOf(address);
  if (!serverUrl)
    return { title: 'Ungültige URL.', detail: 'Bitte geben Sie eine Adresse wie buchung.musterstadt.example an.' };
  const fault = await checkServer(serverUrl);
  if (!fault) saveSettings({ serverUrl });
  return fault;
}
