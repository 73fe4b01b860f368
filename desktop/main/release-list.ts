/** A release is a folder of installers with `SHA256SUMS` and that list's Ed25519 signature. */

import { verify } from 'node:crypto';
import { compareVersions } from './version.ts';

export const LIST_FILE = 'SHA256SUMS';
export const SIGNATURE_FILE = 'SHA256SUMS.sig';

export interface Installer {
  fileName: string;
  version: string;
  sha256: string;
}

/** The name is signed with the list, so an old installer cannot be passed off as a newer one. */
export const installerName = (version: string, arch: string, extension: string): string =>
  `belegwerk-${version}-${arch}.${extension}`;

const extensions: Partial<Record<NodeJS.Platform, string>> = { win32: 'exe', darwin: 'dmg', linux: 'deb' };

/** A refusal whose message is for the user. */
export class UpdateRefused extends Error {}

interface Search {
  list: Uint8Array;
  signature: Uint8Array;
  publicKey: string;
  installed: { version: string; platform: NodeJS.Platform; arch: string };
}

/** The newest installer for this computer, if it is newer than what is installed. */
export function findUpdate({ list, signature, publicKey, installed }: Search): Installer | undefined {
  if (!verify(null, list, publicKey, signature)) throw new UpdateRefused('Die Signatur des Updates ist ungültig.');
  const lines = new TextDecoder().decode(list).matchAll(/^([0-9a-f]{64}) {2}(belegwerk-(\d+\.\d+\.\d+)-\S+)$/gm);
  return [...lines]
    .map(([, sha256 = '', fileName = '', version = '']) => ({ sha256, fileName, version }))
    .filter(
      ({ fileName, version }) =>
        fileName === installerName(version, installed.arch, extensions[installed.platform] ?? ''),
    )
    .filter(({ version }) => compareVersions(version, installed.version) > 0)
    .sort((a, b) => compareVersions(b.version, a.version))[0];
}
