#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '#backend/platform/package-info.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { speakGerman } from './german-help.ts';

const program = speakGerman(new Command('belegwerk'))
  .description('Der Belegwerk-Server. Einstellungen kommen aus Umgebungsvariablen oder aus der Datei .env.')
  .version(version, '-V, --version', 'zeigt die Version');

// Each command is loaded when it is called, so that the help answers at once and the server carries no other.
program
  .command('start')
  .description('startet den Server, und ohne DATABASE_URL auch die eingebettete Datenbank')
  .action(async () => (await import('./commands/start.ts')).start());

program
  .command('doctor')
  .description('prüft Einstellungen, Datenbank, Uhr, E-Mail und Postausgang und sagt, was zu tun ist')
  .action(async () => (await import('./commands/doctor.ts')).doctor());

program
  .command('migrate')
  .description('bringt die Datenbank auf den Stand dieser Version, wie es auch jeder Start tut')
  .action(async () => (await import('./commands/migrate.ts')).migrate());

program
  .command('backup')
  .description('sichert alle Daten in eine Datei, auch im laufenden Betrieb')
  .argument('[ziel]', 'eine neue Datei oder ein Ordner; ohne Angabe der aktuelle Ordner')
  .action(async (target) => (await import('./commands/backup.ts')).backup(target));

program
  .command('restore')
  .description('spielt eine Sicherung in eine leere Datenbank ein und hält dort E-Mails und neue Belege an')
  .argument('<datei>', 'die Sicherung')
  .option('--check', 'prüft nur, ob die Datei vollständig ist')
  .action(async (file, options) => (await import('./commands/restore.ts')).restore(file, options));

program
  .command('resume')
  .description('gibt nach einer Wiederherstellung E-Mails, Aufrufe fremder Dienste und neue Belege wieder frei')
  .option('--last <nummern...>', 'nach der Sicherung vergebene Belegnummern, je als Mandant/Art/Jahr=Nummer')
  .option('--discard-outbox', 'verwirft wartende E-Mails und Aufrufe, statt sie zu senden')
  .option('--yes', 'bestätigt ohne Rückfrage')
  .action(async (options) => (await import('./commands/resume.ts')).resume(options));

program
  .command('change-key')
  .description('verschlüsselt alle gespeicherten Geheimnisse mit dem jetzt eingestellten Schlüssel neu')
  .argument('<datei>', 'enthält den bisherigen Schlüssel')
  .option('--yes', 'bestätigt ohne Rückfrage')
  .action(async (file, options) => (await import('./commands/change-key.ts')).changeKey(file, options));

program
  .command('accept-key')
  .description('übernimmt einen neuen Schlüssel, wenn der bisherige verloren ist')
  .option('--yes', 'bestätigt ohne Rückfrage')
  .action(async (options) => (await import('./commands/accept-key.ts')).acceptKey(options));

program
  .command('reset-password')
  .description('gibt einem Konto ein neues Passwort und entsperrt es, wenn sich niemand mehr anmelden kann')
  .argument('[e-mail]', 'das Konto; ohne Angabe werden die Besitzer der Instanz genannt')
  .action(async (mail) => (await import('./commands/reset-password.ts')).resetPassword(mail));

program
  .command('reset-second-factor')
  .description('setzt den zweiten Faktor eines Kontos zurück, wenn App und Wiederherstellungscodes verloren sind')
  .argument('[e-mail]', 'das Konto; ohne Angabe werden die Besitzer der Instanz genannt')
  .action(async (mail) => (await import('./commands/reset-second-factor.ts')).resetFactor(mail));

// Not awaited at the top level: lazily loaded chunks import from this entry, and would wait for it forever.
program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
});
