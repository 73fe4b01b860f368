import { Button, Checkbox } from '@blueprintjs/core';
import { difference, union } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { MessageInput, Recipient } from '#common/api/office/messages.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { describeDates, listAddresses } from '#common/domain/messages.ts';
import { Chip, Facts } from '#desktop/renderer/kit.ts';

const OBSTACLES = { noMail: 'ohne E-Mail', unproved: 'Adresse unbestätigt' };

/** The list is drawn anew with every letter that is typed. */
const ROWS_AT_ONCE = 150;

interface RecipientsProps {
  recipients: Recipient[];
  exceptMails: string[];
  sample: Recipient | undefined;
  onExcept: (mails: string[]) => void;
  onShow: (mails: string[]) => void;
}

export function Recipients({ recipients, exceptMails, sample, onExcept, onShow }: RecipientsProps): ReactNode {
  const [shownCount, setShownCount] = useState(ROWS_AT_ONCE);
  const mails = recipients.filter(({ obstacle }) => !obstacle).flatMap(listAddresses);
  const leftCount = mails.filter((mail) => exceptMails.includes(mail)).length;
  return (
    <section className="message-recipients" aria-label="Empfänger">
      <Checkbox
        label="Alle Empfänger"
        checked={leftCount === 0}
        indeterminate={leftCount > 0 && leftCount < mails.length}
        onChange={() => onExcept(leftCount === 0 ? mails : [])}
      />
      <ul>
        {recipients.slice(0, shownCount).map((recipient, index) => {
          const { obstacle, titles, phone, dateCount } = recipient;
          const all = listAddresses(recipient);
          const kept = obstacle ? [] : difference(all, exceptMails);
          return (
            <li key={index} aria-current={sample !== undefined && kept.join() === listAddresses(sample).join()}>
              <Checkbox
                disabled={obstacle !== null}
                checked={kept.length === all.length}
                indeterminate={kept.length > 0 && kept.length < all.length}
                onFocus={() => onShow(kept.length > 0 ? kept : all)}
                onChange={({ target }) => onExcept((target.checked ? difference : union)(exceptMails, all))}
              >
                {titles.join(', ')} <span className="muted">{obstacle ? phone : all.join(', ')}</span>
              </Checkbox>
              {obstacle && <Chip tone="danger">{OBSTACLES[obstacle]}</Chip>}
              {dateCount > 0 && <span className="muted">{formatCount(dateCount, 'Termin', 'Termine')}</span>}
            </li>
          );
        })}
      </ul>
      {recipients.length > shownCount && (
        <Button
          fill
          variant="minimal"
          intent="primary"
          text={`Weitere anzeigen (noch ${formatNumber(recipients.length - shownCount)})`}
          onClick={() => setShownCount(shownCount * 2)}
        />
      )}
    </section>
  );
}

export function SampleMail({ message, recipient }: { message: MessageInput; recipient: Recipient }): ReactNode {
  const { heading, facts, more } = describeDates(recipient);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus
    <section className="message-sample" aria-label="Vorschau der E-Mail" tabIndex={0}>
      <div className="muted">An {listAddresses(recipient).join(', ')}</div>
      <strong>{message.subject || 'Betreff'}</strong>
      <p>{['Guten Tag', recipient.alsoTo.length > 0 ? 'zusammen' : recipient.name].join(' ').trim()},</p>
      <p>{message.text || '…'}</p>
      {message.listsDates && facts.length > 0 && (
        <>
          <p>{heading}</p>
          <Facts facts={facts} />
          {more && <p>{more}</p>}
        </>
      )}
    </section>
  );
}
