import { resolve } from 'node:path';
import { MOST_WORKBOOK_ROWS } from '#common/api/office/exports.ts';
import {
  flag,
  flagOr,
  list,
  matching,
  oneOf,
  proxyAddress,
  text,
  url,
  wholeNumber,
  type Kind,
} from './setting-kinds.ts';
import { StartupError } from './startup-error.ts';

interface Setting<Value> {
  variable: string;
  kind: Kind<Value>;
  fallback: Value;
  /** Another name, which counts where the variable is unset. */
  alias?: string;
}

function optional<Value>(variable: string, kind: Kind<Value>): Setting<Value | null> {
  return { variable, kind, fallback: null };
}

function withDefault<Value>(variable: string, kind: Kind<Value>, fallback: Value): Setting<Value> {
  return { variable, kind, fallback };
}

function alsoInLowerCase<Value>(setting: Setting<Value>): Setting<Value> {
  return { ...setting, alias: setting.variable.toLowerCase() };
}

function isTlsOption(given: string): boolean {
  try {
    return ['object', 'boolean'].includes(typeof JSON.parse(given));
  } catch {
    return false;
  }
}

const mailAddress = matching(/^[^\s@<>]+@[^\s@<>]+$/, 'eine E-Mail-Adresse');
const sender = matching(/^([^\s@<>]+@[^\s@<>]+|[^<>]*<[^\s@<>]+@[^\s@<>]+>)$/, 'ein Absender wie Name <a@b.example>');
const siteAddress = url(['http', 'https'], 'https://buchung.musterstadt.example', (at) => at.href === `${at.origin}/`);
const schemaAddress = url(
  ['mysql'],
  'mysql://name:passwort@server:3306/belegwerk, für TLS mit ?ssl={}',
  (at) => at.pathname.length > 1 && isTlsOption(at.searchParams.get('ssl') ?? 'false'),
);
const mailServer = url(['smtp', 'smtps'], 'smtp://name:passwort@server:587');

const GIROCOCKPIT = 'https://payment.girosolution.de/girocheckout/api/v2';
const PMPAYMENT = 'https://www.payment.govconnect.de';
const PMPAYMENT_TEST = 'https://payment-test.govconnect.de';
const GRAPH = 'https://graph.microsoft.com';
const GRAPH_LOGIN = 'https://login.microsoftonline.com';

/** Every setting of the server. A new one is a line here and a row in docs/settings.md. */
export const settingTable = {
  /** 0 takes any free port. */
  port: withDefault('PORT', wholeNumber(0, 65_535), 8080),
  host: withDefault('HOST', text(), '127.0.0.1'),
  publicUrl: optional('PUBLIC_URL', siteAddress),
  /** How many proxies stand in front, whose `X-Forwarded-For` is believed. */
  trustProxy: withDefault('TRUST_PROXY', wholeNumber(0, 9), 0),
  /** Absolute, once read. */
  dataDir: withDefault('DATA_DIR', text(), '.data'),
  /** In mysql2's URI form: the embedded database is reached through the parameter `socketPath`. */
  databaseUrl: optional('DATABASE_URL', schemaAddress),
  secretKey: optional('SECRET_KEY', text(16)),
  adminEmail: optional('ADMIN_EMAIL', mailAddress),
  /** The first run judges it: one that was left in the file must not stop a later start. */
  adminPassword: optional('ADMIN_PASSWORD', text()),
  demoData: withDefault('DEMO_DATA', flagOr('city'), true),
  /** 0 turns off every rate limit. */
  rateLimitPerMinute: withDefault('RATE_LIMIT_PER_MINUTE', wholeNumber(0), 60),
  maxWorkbookRows: withDefault('MAX_WORKBOOK_ROWS', wholeNumber(1, MOST_WORKBOOK_ROWS), MOST_WORKBOOK_ROWS),
  maxTenants: optional('MAX_TENANTS', wholeNumber(0)),
  maxPublicBookables: optional('MAX_PUBLIC_BOOKABLES', wholeNumber(0)),
  maxPublicEvents: optional('MAX_PUBLIC_EVENTS', wholeNumber(0)),
  smtpUrl: optional('SMTP_URL', mailServer),
  mailFrom: optional('MAIL_FROM', sender),
  /** Lets the mail and locker servers that tenants enter lie in the installation's own network. */
  allowPrivateServers: withDefault('ALLOW_PRIVATE_SERVERS', flag, false),
  httpsProxy: alsoInLowerCase(optional('HTTPS_PROXY', proxyAddress)),
  httpProxy: alsoInLowerCase(optional('HTTP_PROXY', proxyAddress)),
  noProxy: alsoInLowerCase(withDefault('NO_PROXY', list, ['localhost', '127.0.0.0/8', '::1'])),
  graphUrl: withDefault('GRAPH_URL', url(['http', 'https'], GRAPH), GRAPH),
  graphLoginUrl: withDefault('GRAPH_LOGIN_URL', url(['http', 'https'], GRAPH_LOGIN), GRAPH_LOGIN),
  giroCockpitUrl: withDefault('GIROCOCKPIT_URL', url(['http', 'https'], GIROCOCKPIT), GIROCOCKPIT),
  pmPaymentUrl: withDefault('PMPAYMENT_URL', url(['http', 'https'], PMPAYMENT), PMPAYMENT),
  pmPaymentTestUrl: withDefault('PMPAYMENT_TEST_URL', url(['http', 'https'], PMPAYMENT_TEST), PMPAYMENT_TEST),
  /** For each call to a payment provider or locker system. It stays well below the outbox's lease. */
  providerTimeoutMs: withDefault('PROVIDER_TIMEOUT_MS', wholeNumber(100, 30_000), 10_000),
  logLevel: withDefault('LOG_LEVEL', oneOf('debug', 'info', 'warn', 'error', 'silent'), 'info'),
  metricsPort: optional('METRICS_PORT', wholeNumber(1, 65_535)),
  metricsHost: withDefault('METRICS_HOST', text(), '127.0.0.1'),
};

export type Settings = { [Name in keyof typeof settingTable]: (typeof settingTable)[Name]['fallback'] };

/** The settings once the embedded database and the key file have filled in what was left unset. */
export type ServerSettings = Settings & { databaseUrl: string; secretKey: string };

export type Environment = Record<string, string | undefined>;

function readSetting({ variable, alias = variable, kind, fallback }: Setting<unknown>, env: Environment): unknown {
  const given = env[variable] ?? env[alias];
  if (!given?.trim()) return fallback;
  const value = kind.parse(given);
  // The value is not repeated: it may hold a password, and this line ends up in logs and tickets.
  if (value === undefined) throw new StartupError(`${variable} ist ungültig. Erwartet wird ${kind.expected}.`);
  return value;
}

/** Reads and checks the settings. An empty variable counts as unset. */
export function readSettings(env: Environment): Settings {
  const entries = Object.entries(settingTable).map(([name, setting]) => [name, readSetting(setting, env)]);
  const settings = Object.fromEntries(entries) as Settings;
  return { ...settings, dataDir: resolve(settings.dataDir) };
}
