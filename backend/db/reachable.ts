import type { Knex } from 'knex';
import { StartupError } from '../startup-error.ts';

const advice: Record<string, string> = {
  ER_ACCESS_DENIED_ERROR: 'Die Datenbank lehnt die Anmeldung ab. Prüfen Sie Name und Passwort in DATABASE_URL.',
  ER_DBACCESS_DENIED_ERROR:
    'Der Benutzer aus DATABASE_URL darf diese Datenbank nicht nutzen. Geben Sie ihm mit GRANT alle Rechte darauf.',
  ER_BAD_DB_ERROR: 'Die Datenbank aus DATABASE_URL gibt es nicht. Legen Sie sie mit CREATE DATABASE an.',
};

export async function assertReachable(knex: Knex): Promise<void> {
  await knex.raw('SELECT 1').catch(({ code = 'keine Antwort' }: NodeJS.ErrnoException) => {
    throw new StartupError(
      advice[code] ??
        `Die Datenbank ist nicht erreichbar (${code}). Prüfen Sie DATABASE_URL und ob der Datenbankserver läuft.`,
    );
  });
}
