import { MenuItem, type IconName } from '@blueprintjs/core';
import { Suggest } from '@blueprintjs/select';
import { useRef, type InputHTMLAttributes, type KeyboardEvent, type ReactNode } from 'react';

interface Props<Item> {
  label: string;
  placeholder: string;
  icon: IconName;
  search: string;
  onSearch: (search: string) => void;
  /** The matches of `search`. */
  items: Item[];
  /** Shown while there are no items. */
  emptyText?: string;
  describe: (item: Item) => { text: string; hint: string };
  onPick: (item: Item) => void;
  control?: InputHTMLAttributes<HTMLInputElement>;
}

/** Blueprint would open the list on them, ahead of every shortcut. */
const MODIFIERS = ['Control', 'Meta', 'Shift', 'Alt'];

/** Finds something by typing and hands it on. It keeps no value of its own. */
export function SuggestInput<Item extends { id: string }>(props: Props<Item>): ReactNode {
  const { label, placeholder, icon, search, onSearch, items, describe, onPick, control } = props;
  const input = useRef<HTMLInputElement>(null);
  const mayEnterPick = useRef(false);

  /** Enter picks only from a list that is on show, and never submits the form. Ctrl+Enter only submits it. */
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const isOpen = event.currentTarget.ariaExpanded === 'true';
    if (event.key === 'Escape') {
      input.current?.focus();
      // It closes the list, and only then the dialog.
      if (isOpen) event.stopPropagation();
    }
    if (event.key !== 'Enter') return;
    event.preventDefault();
    mayEnterPick.current = isOpen && !event.ctrlKey && !event.metaKey;
  }

  return (
    <div onKeyDownCapture={(event) => MODIFIERS.includes(event.key) && event.stopPropagation()}>
      <Suggest<Item>
        fill
        resetOnSelect
        openOnKeyDown
        items={items}
        itemsEqual="id"
        selectedItem={null}
        query={search}
        onQueryChange={onSearch}
        inputValueRenderer={() => ''}
        itemRenderer={(item, { handleClick, modifiers, ref, id }) => {
          const { text, hint } = describe(item);
          return (
            <MenuItem
              key={item.id}
              {...{ ref, id, text }}
              roleStructure="listoption"
              label={hint}
              active={modifiers.active}
              onClick={handleClick}
            />
          );
        }}
        noResults={<MenuItem disabled roleStructure="listoption" text={props.emptyText ?? 'Keine Treffer'} />}
        onItemSelect={(item, event) => {
          // Blueprint has dropped the focus, here and on Escape, which would leave the keyboard nowhere.
          input.current?.focus();
          if (event?.type === 'click' || mayEnterPick.current) onPick(item);
        }}
        menuProps={{ 'aria-label': label }}
        popoverProps={{ minimal: true, matchTargetWidth: true, popoverClassName: 'suggestions' }}
        inputProps={{
          ...(control as object),
          placeholder,
          leftIcon: icon,
          inputRef: input,
          'aria-label': label,
          onKeyDown,
        }}
      />
    </div>
  );
}
