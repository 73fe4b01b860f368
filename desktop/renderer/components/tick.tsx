import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';

/** A yes or no in a table, which cannot be changed there. */
export function Tick({ isOn }: { isOn: boolean }): ReactNode {
  return (
    <>
      {isOn && <Icon icon="tick" size={14} />}
      <span className="visually-hidden">{isOn ? 'Ja' : 'Nein'}</span>
    </>
  );
}
