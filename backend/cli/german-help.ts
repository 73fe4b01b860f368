import type { Command } from 'commander';

/** Commander's own texts, which it offers no way to set. */
const phrases: [english: RegExp, german: string][] = [
  [/^Usage:/m, 'Aufruf:'],
  [/^Options:/m, 'Optionen:'],
  [/^Commands:/m, 'Befehle:'],
  [/^Arguments:/m, 'Angaben:'],
  [/\[options]/g, '[Optionen]'],
  [/\[command]/g, '[Befehl]'],
  [/error: unknown command (.+)/, 'Den Befehl $1 gibt es nicht.'],
  [/error: unknown option (.+)/, 'Die Option $1 gibt es nicht.'],
  [/error: missing required argument (.+)/, 'Die Angabe $1 fehlt.'],
  [/error: option (.+) argument missing/, 'Der Option $1 fehlt ihr Wert.'],
  [/error: too many arguments.*/, 'Der Befehl hat zu viele Angaben.'],
  [/\(Did you mean (?:one of )?(.+)\?\)/, 'Meinten Sie $1?'],
];

function translate(text: string): string {
  return phrases.reduce((result, [english, german]) => result.replace(english, german), text);
}

/** Makes help and usage errors German, for this command and those added to it afterwards. */
export function speakGerman(command: Command): Command {
  return command
    .helpOption('-h, --help', 'zeigt diese Hilfe')
    .helpCommand(false)
    .showHelpAfterError('Hilfe dazu gibt die Option --help.')
    .configureOutput({
      writeOut: (text) => process.stdout.write(translate(text)),
      writeErr: (text) => process.stderr.write(translate(text)),
    });
}
