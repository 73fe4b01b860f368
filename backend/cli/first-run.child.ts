import { connect } from '#backend/platform/db/connection.ts';
import type { Services } from '#backend/platform/services.ts';
import { createServices } from '../create-services.ts';
import { prepareFirstRun } from './first-run.ts';

async function answer({ settings, publicUrl }: Pick<Services, 'settings' | 'publicUrl'>): Promise<void> {
  const knex = connect(settings.databaseUrl);
  const signIn = await prepareFirstRun(createServices(settings, knex, publicUrl));
  await knex.destroy();
  process.send?.({ signIn }, () => process.exit(0));
}

process.once('message', (request: Parameters<typeof answer>[0]) => void answer(request));
// Without the server nobody would be shown the password, so nothing may be committed.
process.once('disconnect', () => process.exit(1));
