import { once } from 'node:events';
import { instanceTable } from '#backend/people/instance/tables.ts';
import { forkChild } from '#backend/platform/child-process.ts';
import type { Services } from '#backend/platform/services.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { assertAdminPassword, prepareFirstRun, type FirstSignIn } from './first-run.ts';

/** `prepareFirstRun`, with the demo town made in a process of its own: it takes 100 MB that Node would not give back. */
export async function prepareFirstRunApart(services: Services): Promise<FirstSignIn | null> {
  const { db, settings, publicUrl } = services;
  if (!settings.demoData || (await db.shared(instanceTable).first('id'))) return prepareFirstRun(services);

  assertAdminPassword(settings);
  console.log('Die Beispielstadt wird angelegt …');
  let signIn: FirstSignIn | null = null;
  const child = forkChild('cli/first-run.child.ts');
  child.once('message', (answer: { signIn: FirstSignIn | null }) => ({ signIn } = answer));
  child.send({ settings, publicUrl });
  const [code] = await once(child, 'close');
  if (code !== 0)
    throw new StartupError('Die Beispielstadt wurde nicht angelegt. Starten Sie erneut, notfalls mit DEMO_DATA=0.');
  return signIn;
}
