/** An installation without a mail server must not promise a mail. */

import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { MessagePage } from './page.tsx';
import { Notice } from './states.tsx';

export const NO_MAIL = 'Wir können zurzeit keine E-Mails senden';

const askUs = (
  <>
    Bitte <Link to="/kontakt">wenden Sie sich an uns</Link>.
  </>
);

/** Above a form whose next step is a mailed link. */
export function NoMailNotice({ children }: { children: string }): ReactNode {
  return (
    <Notice tone="warning" title={NO_MAIL}>
      <p>
        {children} {askUs}
      </p>
    </Notice>
  );
}

/** In place of the page that says a link was sent. */
export function NoMailPage({ children }: { children: string }): ReactNode {
  return (
    <MessagePage icon="alert" tone="warning" title={NO_MAIL}>
      <p>
        {children} {askUs}
      </p>
    </MessagePage>
  );
}
