import { Button, Callout, Popover } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { MailState } from '#common/api/platform/mail.ts';
import { useApi, usePermissions, useTenantId } from '#desktop/renderer/kit.ts';
import './outbox.css';

const POLL_MS = 60_000;

const TEXTS = {
  noServer: {
    title: 'Es werden keine E-Mails versendet',
    consequence:
      'Es ist kein Mailserver eingerichtet. Bestätigungen, Rechnungen und Links erreichen niemanden. Nach der Einrichtung lassen sie sich aus dem Postausgang nachsenden.',
  },
  paused: {
    title: 'Der E-Mail-Versand ist angehalten',
    consequence: 'Die E-Mails warten im Postausgang und gehen hinaus, sobald das behoben ist.',
  },
};

export const useMailState = (): MailState | undefined =>
  useApi('GET /api/{tenantId}/mail/state', { params: { tenantId: useTenantId() } }, { refetchInterval: POLL_MS }).data;

/** Says why no mail leaves, and nothing while it does. */
export function MailStateNotice({
  mail,
  isOfInstance,
}: {
  mail: MailState | undefined;
  isOfInstance?: true;
}): ReactNode {
  const { isTenantOwner } = usePermissions();
  if (!mail || mail.state === 'sending') return null;
  const { title, consequence } = TEXTS[mail.state];
  return (
    <Callout compact intent="danger" title={title} className="mail-state-notice">
      {mail.cause} {consequence}{' '}
      {isOfInstance || isTenantOwner ? (
        <Link to={isOfInstance ? '/admin/instanz' : '/admin/mandanten'}>E-Mail-Konfiguration öffnen</Link>
      ) : (
        'Bitte wenden Sie sich an Ihre IT.'
      )}
    </Callout>
  );
}

/** In the status bar, so that it stands under every screen that says a mail goes out. */
export function MailStateAlert(): ReactNode {
  const mail = useMailState();
  if (!mail || mail.state === 'sending') return null;
  return (
    <Popover placement="top-end" popoverClassName="mail-state-popover" content={<MailStateNotice mail={mail} />}>
      <Button
        className="mail-state-alert"
        size="small"
        variant="minimal"
        icon="warning-sign"
        text={TEXTS[mail.state].title}
      />
    </Popover>
  );
}
