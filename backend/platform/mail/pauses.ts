/** An account whose set-up is at fault rests, so that its mails are kept and a wrong password does not get it locked. */

import { MINUTE_MS } from '#common/domain/time.ts';
import type { Db } from '../db/db.ts';
import { sharedTable } from '../db/table.ts';
import { FailureUntil } from '../jobs/failures.ts';
import type { Services } from '../services.ts';
import { digestWithKey } from '../tokens.ts';
import type { Sender } from './sender.ts';
import { SetupFault } from './transport/setup-fault.ts';

interface PauseRow {
  accountKey: string;
  cause: string;
  /** When one mail may try whether the fault has been mended on the mail server's side. */
  retryAt: number;
}

const pausesTable = sharedTable<PauseRow>('mail_pauses');

const PAUSE_MS = 30 * MINUTE_MS;

/** A waiting mail looks whether the pause is over; the longer it has waited, the less often. */
const SHORTEST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 2 * MINUTE_MS;

/** It follows from the account's settings, so changing any of them ends the pause. Without `MAIL_FROM` each tenant is a sender of its own. */
export const identifyAccount = ({ settings }: Services, { account, isTenantsAccount, replyTo }: Sender): string =>
  digestWithKey(
    settings.secretKey,
    'mail account',
    JSON.stringify(
      account
        ? [account, isTenantsAccount && settings.allowPrivateServers]
        : [settings.smtpUrl, settings.mailFrom ?? replyTo],
    ),
  );

export const findPause = (db: Db, accountKey: string): Promise<PauseRow | undefined> =>
  db.shared(pausesTable).where({ accountKey }).first();

export async function endPauses(outer: Db, accountKeys: readonly string[]): Promise<void> {
  await outer.transaction(async (db) => db.shared(pausesTable).whereIn('accountKey', accountKeys).delete());
}

/** Of all the mails that wait, on all servers, only the one that moves the date may try. */
const winTrial = async (outer: Db, { accountKey, retryAt }: PauseRow): Promise<boolean> =>
  retryAt <= Date.now() &&
  (await outer.transaction(async (db) =>
    db
      .shared(pausesTable)
      .where({ accountKey, retryAt })
      .update({ retryAt: Date.now() + PAUSE_MS }),
  )) > 0;

async function pauseAccount(outer: Db, accountKey: string, fault: SetupFault): Promise<void> {
  // Every tenant that shares the account reads the cause, in which the server may have repeated a recipient.
  const cause = fault.message.replace(/[^\s<>()"]+@[^\s<>()"]+/g, '…');
  const pause = { accountKey, cause, retryAt: Date.now() + PAUSE_MS };
  await outer.transaction(async (db) => db.shared(pausesTable).insert(pause).onConflict('accountKey').merge());
}

/** Runs `send` for a mail that was queued at `timeCreated`, unless its account is paused. */
export async function sendUnlessPaused(
  db: Db,
  accountKey: string,
  timeCreated: number,
  send: () => Promise<void>,
): Promise<void> {
  const waitMs = Math.min(Math.max(Date.now() - timeCreated, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
  const pause = await findPause(db, accountKey);
  if (pause && !(await winTrial(db, pause)))
    throw new FailureUntil(pause.cause, { dueAt: Date.now() + waitMs, isAttempt: false });
  try {
    await send();
  } catch (error) {
    if (!(error instanceof SetupFault)) throw error;
    await pauseAccount(db, accountKey, error);
    throw new FailureUntil(error.message, { dueAt: Date.now() + waitMs, isAttempt: true });
  }
  // The mail is out, and must not be sent again because the database failed here. The next one ends the pause then.
  if (pause) await endPauses(db, [accountKey]).catch(() => {});
}
