import { existsSync, readFileSync } from 'node:fs';
import { win32 } from 'node:path';
import { serverOriginOf } from './addresses.ts';

/** What IT has decided for everyone on this machine. */
export interface Policy {
  serverUrl?: string;
  /** A folder or an address that holds a release. */
  updateSource?: string;
  /** False turns updates off. */
  updates?: boolean;
}

/**
 * Only administrators can write to these folders. On Windows any user can add to ProgramData, and an upgrade empties
 * the app's own folder.
 */
export function locateMachinePolicy(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string {
  if (platform === 'darwin') return '/Library/Application Support/Belegwerk/policy.json';
  if (platform !== 'win32') return '/etc/belegwerk/policy.json';
  return win32.join(env.CommonProgramFiles ?? 'C:\\Program Files\\Common Files', 'Belegwerk', 'policy.json');
}

/** BELEGWERK_POLICY names a file to try out. It never overrides the machine's own. */
export function policyFile(): string {
  const machineFile = locateMachinePolicy(process.platform, process.env);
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
