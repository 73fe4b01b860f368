import { build } from '../../resources/scripts/build.ts';
import { provideDatabaseServer } from './database.ts';

/** The build is for those API tests that run the server as a process of its own. */
export default async function setUpApiTests(): Promise<() => Promise<void>> {
  await build(['server']);
  return provideDatabaseServer();
}
