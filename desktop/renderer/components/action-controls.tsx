import { Button, Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { formatShortcut, present, type Action, type Actions } from '../app/actions.ts';

const reasonOf = ({ disabled }: Action): string | undefined => (typeof disabled === 'string' ? disabled : undefined);

export function ActionButtons({ actions }: { actions: Actions }): ReactNode {
  return present(actions).map((action) => (
    <Button
      key={action.label}
      icon={action.icon}
      text={action.label}
      intent={action.intent}
      variant={action.intent === 'danger' ? 'outlined' : 'solid'}
      disabled={Boolean(action.disabled)}
      title={reasonOf(action) ?? (action.shortcut && formatShortcut(action.shortcut))}
      onClick={() => void action.run()}
    />
  ));
}

export function ActionMenu({ actions }: { actions: Actions }): ReactNode {
  return (
    <Menu aria-label="Aktionen">
      {present(actions).map((action) => (
        <MenuItem
          key={action.label}
          icon={action.icon}
          text={action.label}
          label={action.shortcut && formatShortcut(action.shortcut)}
          intent={action.intent === 'danger' ? 'danger' : undefined}
          disabled={Boolean(action.disabled)}
          htmlTitle={reasonOf(action)}
          onClick={() => void action.run()}
        />
      ))}
    </Menu>
  );
}

/** A "…" button with the actions in its menu, as for a card. */
export function ActionMenuButton({
  actions,
  label = 'Weitere Aktionen',
}: {
  actions: Actions;
  label?: string;
}): ReactNode {
  return (
    <PopoverNext placement="bottom-end" content={<ActionMenu actions={actions} />}>
      <Button variant="minimal" icon="more" aria-label={label} />
    </PopoverNext>
  );
}
