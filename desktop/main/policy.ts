import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serverOriginOf } from './addresses.ts';

/** What IT has decided for everyone on this machine. */
export interface Policy {
  serverUrl?: string;
  /** A folder or an address that holds a release. */
  updateSource?: string;
  /** False turns updates off. */
  updates?: boolean;
}

const machineFolders: Partial<Record<NodeJS.Platform, string>> = {
  win32: join(process.env.ProgramData ?? 'C:\\ProgramData', 'Belegwerk'),
  darwin: '/Library/Application Support/Belegwerk',
};

/** BELEGWERK_POLICY names a file to try out. It never overrides the machine's own. */
export function policyFile(): string {
  const machineFile = join(machineFolders[process.platform] ?? '/etc/belegwerk', 'policy.json');
  return existsSync(machineFile) ? machineFile : (process.env.BELEGWERK_POLICY ?? machineFile);
}

const keyTypes: Record<string, string> = { serverUrl: 'string', updateSource: 'string', updates: 'boolean' };

/** Throws a German sentence for a broken file: to ignore it would lift what IT has fixed. */
export function parsePolicy(text: string): Policy {
  let policy: Policy;
  try {
    // Notepad may begin the file with a byte order mark.
    policy = JSON.parse(text.trim()) as Policy;
  } catch {
    throw new Error('Die Datei ist kein gültiges JSON.');
  }
  if (policy?.constructor !== Object) throw new Error('Die Datei muss ein JSON-Objekt enthalten.');
  for (const [key, value] of Object.entries(policy)) {
    // An unknown key may be meant for a newer client.
    if (key in keyTypes && typeof value !== keyTypes[key]) throw new Error(`„${key}“ hat einen ungültigen Wert.`);
  }
  if (policy.serverUrl === undefined) return policy;
  const serverUrl = serverOriginOf(policy.serverUrl);
  if (!serverUrl) throw new Error('„serverUrl“ ist keine gültige Adresse.');
  return { ...policy, serverUrl };
}

let loaded: Policy | undefined;

export function policy(): Policy {
  loaded ??= existsSync(policyFile()) ? parsePolicy(readFileSync(policyFile(), 'utf8')) : {};
  return loaded;
}
