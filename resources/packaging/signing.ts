import { createHash, createPrivateKey, createPublicKey, sign, type KeyObject } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { LIST_FILE, SIGNATURE_FILE } from '#desktop/main/release-list.ts';

export const hooksFile = join(packageRoot, 'resources/packaging/hooks.js');

const KEY_FILE = ['CSC_LINK', 'CSC_KEY_PASSWORD'];
const AZURE_ACCOUNT = [
  'AZURE_SIGNING_ENDPOINT',
  'AZURE_SIGNING_ACCOUNT',
  'AZURE_SIGNING_PROFILE',
  'AZURE_SIGNING_PUBLISHER',
];

interface WindowsSigning {
  variables: string[];
  /** For electron-builder's `win`. */
  options: object;
}

/** Certificate authorities hand out a new key only on a token or in a cloud, hence the first two ways. */
export function chooseWindowsSigning(env: NodeJS.ProcessEnv): WindowsSigning {
  if (env.WINDOWS_SIGN_COMMAND) {
    return { variables: [], options: { signtoolOptions: { sign: hooksFile, signingHashAlgorithms: ['sha256'] } } };
  }
  if (AZURE_ACCOUNT.some((name) => env[name])) {
    const [endpoint, codeSigningAccountName, certificateProfileName, publisherName] = AZURE_ACCOUNT.map(
      (name) => env[name],
    );
    return {
      variables: [...AZURE_ACCOUNT, 'AZURE_TENANT_ID', 'AZURE_CLIENT_ID', 'AZURE_CLIENT_SECRET'],
      options: { azureSignOptions: { endpoint, codeSigningAccountName, certificateProfileName, publisherName } },
    };
  }
  return {
    variables: env.CSC_LINK ? KEY_FILE : ['WINDOWS_SIGN_COMMAND (or AZURE_SIGNING_ENDPOINT, or CSC_LINK)'],
    options: {},
  };
}

export function missingVariables(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  const platformVariables: Partial<Record<NodeJS.Platform, string[]>> = {
    win32: chooseWindowsSigning(env).variables,
    darwin: [...KEY_FILE, 'APPLE_ID', 'APPLE_APP_SPECIFIC_PASSWORD', 'APPLE_TEAM_ID'],
  };
  return ['RELEASE_SIGNING_KEY', ...(platformVariables[platform] ?? [])].filter((name) => !env[name]);
}

/** RELEASE_SIGNING_KEY holds an Ed25519 key as PEM, or the path of one. */
export function readSigningKey(value = process.env.RELEASE_SIGNING_KEY): KeyObject | undefined {
  if (!value) return undefined;
  try {
    const key = createPrivateKey(value.includes('-----BEGIN') ? value : readFileSync(value));
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // The library's message could quote the key.
  }
  throw new Error(
    'RELEASE_SIGNING_KEY is not an Ed25519 private key. Make one with: openssl genpkey -algorithm ed25519',
  );
}

export const publicKeyOf = (key: KeyObject): string =>
  createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString();

/** Lists every release file of a folder as `sha256sum` does, and signs the list. */
export function sealFolder(folder: string, key: KeyObject | undefined): string[] {
  const names = readdirSync(folder)
    .filter((name) => name.startsWith('belegwerk-'))
    .sort();
  const hashOf = (name: string): string =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex');
  const list = Buffer.from(names.map((name) => `${hashOf(name)}  ${name}\n`).join(''));
  writeFileSync(join(folder, LIST_FILE), list);
  if (key) writeFileSync(join(folder, SIGNATURE_FILE), sign(null, list, key));
  else rmSync(join(folder, SIGNATURE_FILE), { force: true });
  return names;
}
