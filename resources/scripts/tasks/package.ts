import { join, resolve } from 'node:path';
import { program } from 'commander';
import { packageRoot } from '#backend/platform/package-info.ts';
import manifest from '../../../package.json';
import { makeInstallers, writeSbom } from '../../packaging/installers.ts';
import { missingVariables, readSigningKey, sealFolder } from '../../packaging/signing.ts';
import { build } from '../build.ts';
import { provideElectronRuntime } from '../electron-runtime.ts';

interface Options {
  release?: true;
  sealOnly?: true;
  appVersion: string;
  out: string;
}

async function makeRelease({ release, sealOnly, appVersion, out }: Options): Promise<void> {
  const missing = missingVariables(process.platform, process.env);
  if (release && missing.length > 0) throw new Error(`A release must be signed. Set ${missing.join(', ')}.`);
  if (!/^\d+\.\d+\.\d+$/.test(appVersion)) throw new Error('The version must look like 1.2.3.');
  const key = readSigningKey();
  const folder = resolve(out);

  if (!sealOnly) {
    const [runtime] = await Promise.all([provideElectronRuntime(), build(['desktop'])]);
    const plan = {
      version: appVersion,
      runtime,
      workFolder: join(packageRoot, '.cache/package'),
      isRelease: release ?? false,
    };
    await makeInstallers(plan, folder, key);
    writeSbom(plan, folder);
  }
  for (const name of sealFolder(folder, key)) console.log(join(folder, name));
  console.log(
    missing.length > 0 ? `This build is UNSIGNED (${missing.join(', ')} not set). Do not hand it out.` : 'Signed.',
  );
}

program
  .name('npm run package --')
  .description("Builds the desktop app's installers for this platform, with an SBOM and a checksum list.")
  .option('--release', 'fail unless everything can be signed')
  .option('--seal-only', 'build nothing; list and sign the files that are in the folder')
  .option('--app-version <version>', 'the version to give the app', manifest.version)
  .option('--out <folder>', 'where the files go', 'release')
  .parse();

await makeRelease(program.opts()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
