#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '#backend/package-info.ts';
import { StartupError } from '#backend/startup-error.ts';
import { speakGerman } from './german-help.ts';

const program = speakGerman(new Command('belegwerk'))
  .description('Der Belegwerk-Server. Einstellungen kommen aus Umgebungsvariablen oder aus der Datei .env.')
  .version(version, '-V, --version', 'zeigt die Version');

// Each command is loaded when it is called, so that the help answers at once and the server carries no other.
program
  .command('start')
  .description('startet den Server, und ohne DATABASE_URL auch die eingebettete Datenbank')
  .action(async () => (await import('./commands/start.ts')).start());

// Not awaited at the top level: lazily loaded chunks import from this entry, and would wait for it forever.
program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
});
