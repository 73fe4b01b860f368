import { build } from '../../resources/scripts/build.ts';
import { provideElectronRuntime } from '../../resources/scripts/electron-runtime.ts';
import { provideDatabaseServer } from './database.ts';

/** Browser and desktop tests drive the built product, so none of them may meet a stale build. */
export default async function setUpBrowserTests(): Promise<() => Promise<void>> {
  await Promise.all([build(), provideElectronRuntime()]);
  return provideDatabaseServer();
}
