/** Without a mail server, each mail is a file. It holds personal data, so it lasts only as long as its outbox entry. */

import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { chunk } from 'es-toolkit';
import { HOUR_MS, MINUTE_MS } from '#common/domain/time.ts';
import type { Context } from '../context.ts';
import { outboxTable, type OutboxRow } from '../jobs/outbox.ts';
import type { TimedJob } from '../jobs/timed.ts';
import { locateMailFiles } from './transport/mailer.ts';

/** The name of a mail's file, and the first part of its `Message-ID`. */
export const nameMail = ({ timeCreated, pk }: Pick<OutboxRow, 'timeCreated' | 'pk'>): string => `${timeCreated}-${pk}`;

const FILE_NAME = /^(?<time>\d+)-(?:(?<pk>\d+)|test-[\da-f-]+)\.eml(?:\.part)?$/;

/** Deletes the files whose entry is gone. A test mail never has one, and is spared for `testMailMs`. */
export async function dropOrphanedMailFiles(
  { db, services }: Pick<Context, 'db' | 'services'>,
  testMailMs = 0,
): Promise<void> {
  const folder = locateMailFiles(services.settings);
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  const files = names.flatMap((name) => {
    const { time, pk = 0 } = FILE_NAME.exec(name)?.groups ?? {};
    return time ? { name, timeCreated: Number(time), pk: Number(pk) } : [];
  });
  for (const batch of chunk(files, 500)) {
    const pks = batch.map(({ pk }) => pk);
    const kept = new Set((await db.shared(outboxTable).whereIn('pk', pks).select('pk', 'timeCreated')).map(nameMail));
    for (const file of batch) {
      const isKept = file.pk ? kept.has(nameMail(file)) : Date.now() - file.timeCreated < testMailMs;
      if (!isKept) await rm(join(folder, file.name), { force: true });
    }
  }
}

/** Each server has a folder of its own, and entries also go with their booking, their tenant or their age. */
export const tidyMailFiles: TimedJob = {
  name: 'mail files',
  everyMs: 10 * MINUTE_MS,
  run: (services) => dropOrphanedMailFiles({ db: services.db, services }, HOUR_MS),
};
