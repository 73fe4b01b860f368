import { TextField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';

const HINT = 'An den Link wird ?bkid=[ID] angehängt.';

export const webSection: TenantSection = {
  title: 'Web-Schnittstelle',
  description: 'Wenn Ihre eigene Website die Angebote zeigt, verweisen die Buchungsmails dorthin.',
  isNeeded: ({ capabilities = [], bookableDetailLink, eventDetailLink }) =>
    capabilities.includes('website') || Boolean(bookableDetailLink) || Boolean(eventDetailLink),
  Content: () => (
    <>
      <TextField name="bookableDetailLink" placeholder="https://musterstadt.example/raeume" hint={HINT} />
      <TextField name="eventDetailLink" placeholder="https://musterstadt.example/veranstaltungen" hint={HINT} />
    </>
  ),
};
