import type { Knex } from 'knex';
import { StartupError } from '../startup-error.ts';

const advice: Record<string, string> = {
  ER_ACCESS_DENIED_ERROR: 'Die Datenbank lehnt die Anmeldung ab. Prüfen Sie Name und Passwort in DATABASE_URL.',
  ER_DBACCESS_DENIED_ERROR:
    'Der Benutzer aus DATABASE_URL darf diese Datenbank nicht nutzen. Geben Sie ihm mit GRANT alle Rechte darauf.',
  ER_BAD_DB_ERROR: 'Die Datenbank aus DATABASE_URL gibt es nicht. Legen Sie sie mit CREATE DATABASE an.',
  HANDSHAKE_NO_SSL_SUPPORT:
    'DATABASE_URL verlangt TLS, die Datenbank bietet es nicht an. Geben Sie ihr ein Zertifikat.',
  ER_SECURE_TRANSPORT_REQUIRED: 'Die Datenbank verlangt TLS. Hängen Sie ?ssl={} an DATABASE_URL an.',
};

export async function assertReachable(knex: Knex): Promise<void> {
  await knex.raw('SELECT 1').catch(({ code = 'keine Antwort', message }: NodeJS.ErrnoException) => {
    if (code === 'HANDSHAKE_SSL_ERROR') {
      throw new StartupError(
        `Das Zertifikat der Datenbank gilt nicht (${message}). Es muss auf den Server in DATABASE_URL lauten; eine eigene Zertifizierungsstelle nennt NODE_EXTRA_CA_CERTS.`,
      );
    }
    throw new StartupError(
      advice[code] ??
        `Die Datenbank ist nicht erreichbar (${code}). Prüfen Sie DATABASE_URL und ob der Datenbankserver läuft.`,
    );
  });
}
