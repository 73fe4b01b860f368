import { optionsOf, SelectField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';

const MODES = optionsOf({ simple: 'Einfach: das Nötigste auf einer Seite', detailed: 'Detailliert: alle Angaben' });

export const eventsSection: TenantSection = {
  title: 'Veranstaltungen',
  isNeeded: ({ capabilities = [] }) => capabilities.includes('events'),
  Content: () => (
    <SelectField
      name="defaultEventCreationMode"
      options={MODES}
      hint="Mit diesem Formular beginnt eine neue Veranstaltung."
    />
  ),
};
