import { Button, Checkbox } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { MessageInput, Recipient } from '#common/api/office/messages.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { describeDates } from '#common/domain/messages.ts';
import { Chip, Facts } from '#desktop/renderer/kit.ts';

const OBSTACLES = { noMail: 'ohne E-Mail', unproved: 'Adresse unbestätigt' };

/** The list is drawn anew with every letter that is typed. */
const ROWS_AT_ONCE = 150;

interface RecipientsProps {
  recipients: Recipient[];
  exceptMails: string[];
  sampleMail: string | undefined;
  onExcept: (mails: string[]) => void;
  onShow: (mail: string) => void;
}

export function Recipients({ recipients, exceptMails, sampleMail, onExcept, onShow }: RecipientsProps): ReactNode {
  const [shownCount, setShownCount] = useState(ROWS_AT_ONCE);
  const mails = recipients.filter(({ obstacle }) => !obstacle).map(({ mail }) => mail);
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
        {recipients.slice(0, shownCount).map(({ mail, obstacle, titles, phone, dateCount }, index) => (
          <li key={index} aria-current={!obstacle && mail === sampleMail}>
            <Checkbox
              disabled={obstacle !== null}
              checked={!obstacle && !exceptMails.includes(mail)}
              onFocus={() => onShow(mail)}
              onChange={({ target }) =>
                onExcept(target.checked ? exceptMails.filter((other) => other !== mail) : [...exceptMails, mail])
              }
            >
              {titles.join(', ')} <span className="muted">{obstacle ? phone : mail}</span>
            </Checkbox>
            {obstacle && <Chip tone="danger">{OBSTACLES[obstacle]}</Chip>}
            {dateCount > 0 && <span className="muted">{formatCount(dateCount, 'Termin', 'Termine')}</span>}
          </li>
        ))}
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
      <div className="muted">An {recipient.mail}</div>
      <strong>{message.subject || 'Betreff'}</strong>
      <p>{recipient.name ? `Guten Tag ${recipient.name},` : 'Guten Tag,'}</p>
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
