import { pick } from 'es-toolkit';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { messageEndpoints, Recipient } from '#common/api/office/messages.ts';
import { previewMessage, sendMessage } from './commands.ts';
import type { RecipientRecord } from './recipients.ts';

const presentRecipient = (recipient: RecipientRecord): Recipient =>
  pick(recipient, ['mail', 'alsoTo', 'obstacle', 'name', 'titles', 'phone', 'dateCount', 'dates']);

export const messageHandlers: Handlers<typeof messageEndpoints> = {
  'POST /api/{tenantId}/messages/preview': async (request) => {
    const { recipients, fingerprint } = await previewMessage(request, request.body);
    return { recipients: recipients.map(presentRecipient), fingerprint };
  },
  'POST /api/{tenantId}/messages': async (request) => ({ mailCount: await sendMessage(request, request.body) }),
};
