import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Context, TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { findPause, identifyAccount } from '#backend/platform/mail/pauses.ts';
import { hasMailServer, type Sender } from '#backend/platform/mail/sender.ts';
import { assertMailTemplateWorks, previewMail, sendTestMail } from '#backend/platform/mail/trial.ts';
import type { InstanceMailDraft, mailEndpoints, MailState, TenantMailDraft } from '#common/api/platform/mail.ts';
import { getInstance } from '../instance/queries.ts';
import { mergeInstanceSettings } from '../instance/settings.ts';
import { senderOf } from '../tenants/sender.ts';
import { mergeSettings } from '../tenants/settings.ts';

async function tenantSender({ db, services, tenant }: TenantContext, draft: TenantMailDraft): Promise<Sender> {
  await assertMailTemplateWorks(services, draft.genericMailTemplate, 'genericMailTemplate');
  const settings = mergeSettings(services.secrets, tenant.settings, draft);
  return senderOf(services, (await getInstance(db)).settings, { ...tenant, settings });
}

async function instanceSender({ db, services }: Context, draft: InstanceMailDraft): Promise<Sender> {
  await assertMailTemplateWorks(services, draft.mailTemplate, 'mailTemplate');
  return senderOf(services, mergeInstanceSettings(services.secrets, (await getInstance(db)).settings, draft), null);
}

async function readMailState({ db, services }: Context, tenant: TenantRecord | null): Promise<MailState> {
  const sender = senderOf(services, (await getInstance(db)).settings, tenant);
  if (!hasMailServer(services, sender)) return { state: 'noServer', cause: '' };
  const pause = await findPause(db, identifyAccount(services, sender));
  return pause ? { state: 'paused', cause: pause.cause } : { state: 'sending', cause: '' };
}

export const mailHandlers: Handlers<typeof mailEndpoints> = {
  'GET /api/{tenantId}/mail/state': (request) => readMailState(request, request.tenant),
  'GET /api/instances/mail/state': (request) => readMailState(request, null),
  'POST /api/{tenantId}/mail/preview': async (request) =>
    previewMail(request.services, await tenantSender(request, request.body)),
  'POST /api/{tenantId}/mail/test': async (request) => sendTestMail(request, await tenantSender(request, request.body)),
  'POST /api/instances/mail/preview': async (request) =>
    previewMail(request.services, await instanceSender(request, request.body)),
  'POST /api/instances/mail/test': async (request) =>
    sendTestMail(request, await instanceSender(request, request.body)),
};
