import type { ReactNode } from 'react';
import { Facts } from '../components/facts.tsx';
import { Modal } from '../components/modal.tsx';
import { formatShortcut, offeredActions } from './actions.ts';

const everywhere = [
  { label: 'Tabelle: Zeile wählen', keys: '↑ ↓' },
  { label: 'Aus Menü oder Suchfeld in die Tabelle', keys: '↓' },
  { label: 'Tabelle: Auswahl erweitern', keys: 'Umschalt+↑ ↓' },
  { label: 'Tabelle: alle geladenen Zeilen wählen', keys: formatShortcut('mod+a') },
  { label: 'Tabelle: Zeile öffnen', keys: formatShortcut('enter') },
  { label: 'Tabelle: Menü der Zeile', keys: formatShortcut('shift+f10') },
  { label: 'Formular: speichern', keys: formatShortcut('mod+s') },
];

export function ShortcutHelp({ onClose }: { onClose: () => void }): ReactNode {
  const here = offeredActions().flatMap(({ label, shortcut }) =>
    shortcut ? [{ label, keys: formatShortcut(shortcut) }] : [],
  );
  return (
    <Modal title="Tastenkürzel" onClose={onClose} className="shortcut-help">
      <Facts facts={[...here, ...everywhere].map(({ label, keys }) => [label, <kbd key={keys}>{keys}</kbd>])} />
    </Modal>
  );
}
