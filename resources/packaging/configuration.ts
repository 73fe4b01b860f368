import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { LINK_SCHEME } from '#desktop/main/addresses.ts';
import { installerName } from '#desktop/main/release-list.ts';
import { chooseWindowsSigning, hooksFile } from './signing.ts';

export const description = 'Buchungen von Hallen, Räumen, Geräten und Tickets verwalten';

/** `belegwerk` is the server's command. */
export const LINUX_NAME = 'belegwerk-desktop';

const icon = join(packageRoot, 'resources/icons/belegwerk.png');
const entitlements = join(packageRoot, 'resources/packaging/entitlements.plist');

/** ELECTRON_OVERRIDE_DIST_PATH may hold another version than the npm package names. */
export const electronVersionIn = (runtime: string): string =>
  readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');

export interface Build {
  version: string;
  /** The folder of the Electron to package. */
  runtime: string;
  /** For all that is not a finished installer. */
  workFolder: string;
  isRelease: boolean;
}

export const builderConfiguration = ({ version, runtime, workFolder, isRelease }: Build): object => ({
  appId: 'de.belegwerk.desktop',
  productName: 'Belegwerk',
  directories: { output: join(workFolder, 'built') },
  electronDist: runtime,
  electronVersion: electronVersionIn(runtime),
  electronLanguages: ['de'],
  npmRebuild: false,
  publish: null,
  icon,
  artifactName: installerName(version, '${arch}', '${ext}'),
  protocols: { name: 'Belegwerk', schemes: [LINK_SCHEME] },
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableCookieEncryption: true,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  // The .deb is made from the folder, by a tool that needs no download.
  linux: { target: 'dir', executableName: LINUX_NAME },
  win: {
    target: ['nsis', 'msi'],
    forceCodeSigning: isRelease,
    ...(process.platform === 'win32' && chooseWindowsSigning(process.env).options),
  },
  nsis: {
    include: join(packageRoot, 'resources/packaging/installer.nsh'),
    oneClick: false,
    perMachine: false,
    allowElevation: true,
    installerLanguages: ['de_DE'],
    language: '1031',
    differentialPackage: false,
  },
  msi: { oneClick: true, perMachine: true, runAfterFinish: false },
  msiProjectCreated: hooksFile,
  mac: {
    target: 'dmg',
    category: 'public.app-category.business',
    hardenedRuntime: true,
    entitlements,
    entitlementsInherit: entitlements,
    forceCodeSigning: isRelease,
    notarize: isRelease,
  },
  dmg: { writeUpdateInfo: false },
});

export const debianConfiguration = ({ version }: Build): object => ({
  name: LINUX_NAME,
  productName: 'Belegwerk',
  genericName: 'Buchungsverwaltung',
  bin: LINUX_NAME,
  version,
  description,
  productDescription: 'Die Desktop-App für Beschäftigte. Sie verbindet sich mit einem Belegwerk-Server.',
  maintainer: process.env.RELEASE_MAINTAINER || 'Belegwerk <release@belegwerk.example>',
  section: 'misc',
  categories: ['Office'],
  mimeType: [`x-scheme-handler/${LINK_SCHEME}`],
  icon: { '512x512': icon, scalable: icon.replace(/png$/, 'svg') },
  depends: ['libasound2'],
  recommends: ['hunspell-de-de'],
  compression: 'gzip',
});
