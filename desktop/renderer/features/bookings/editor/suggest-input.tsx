import { MenuItem, type IconName } from '@blueprintjs/core';
import { Suggest } from '@blueprintjs/select';
import type { InputHTMLAttributes, ReactNode } from 'react';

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

/** Finds something by typing and hands it on. It keeps no value of its own. */
export function SuggestInput<Item extends { id: string }>(props: Props<Item>): ReactNode {
  const { label, placeholder, icon, search, onSearch, items, describe, onPick, control } = props;
  return (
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
      onItemSelect={onPick}
      menuProps={{ 'aria-label': label }}
      popoverProps={{ minimal: true, matchTargetWidth: true, popoverClassName: 'suggestions' }}
      inputProps={{
        ...(control as object),
        placeholder,
        leftIcon: icon,
        'aria-label': label,
        // Enter picks a match, and must not submit the form around it.
        onKeyDown: (event) => event.key === 'Enter' && event.preventDefault(),
      }}
    />
  );
}
