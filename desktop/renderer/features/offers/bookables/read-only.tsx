import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import { Chip } from '#desktop/renderer/kit.ts';
import './bookables.css';

/** In a read-only form, also disables the switches and buttons that are no fields of their own. */
export function Controls({ children }: { children: ReactNode }): ReactNode {
  return (
    <fieldset className="plain-fieldset form-controls stack" disabled={useFormStatus().isReadOnly}>
      {children}
    </fieldset>
  );
}

export function ReadOnlyMark(): ReactNode {
  return (
    <Chip tone="info">
      <Icon icon="lock" size={12} /> nur lesen: Ihnen fehlt das Recht zum Ändern
    </Chip>
  );
}
