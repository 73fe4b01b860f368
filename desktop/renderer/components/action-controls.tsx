import { Button, Menu, MenuItem, PopoverNext } from '@blueprintjs/core';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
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
  // The menu is gone by the time a dialog closes, so its opener takes the focus first and gets it back then.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(
    () => () => {
      if (document.activeElement === document.body) opener?.focus();
    },
    [opener],
  );
  function run(action: Action): void {
    opener?.focus();
    void action.run();
  }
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
          onClick={() => run(action)}
        />
      ))}
    </Menu>
  );
}

/** Makes a button open the actions in a menu. Blueprint would take the focus back even from a dialog. */
export function ActionDropdown({ actions, children }: { actions: Actions; children: ReactElement }): ReactNode {
  return (
    <PopoverNext
      placement="bottom-end"
      enforceFocus={false}
      shouldReturnFocusOnClose={false}
      content={<ActionMenu actions={actions} />}
    >
      {children}
    </PopoverNext>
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
    <ActionDropdown actions={actions}>
      <Button variant="minimal" icon="more" aria-label={label} />
    </ActionDropdown>
  );
}
