import { MenuItem } from '@blueprintjs/core';
import { MultiSelect } from '@blueprintjs/select';
import { uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { matchesSearch } from '#common/domain/words.ts';
import { tagProps, TagText } from '#desktop/renderer/components/form/multi-select.tsx';
import { Field, type FieldProps } from '#desktop/renderer/kit.ts';

const MOST_SHOWN = 50;

interface ChoiceProps extends FieldProps {
  known: string[];
  /** A text that is not among the known ones can be typed. */
  mayAdd: boolean;
  emptyText: string;
  maxLength?: number;
}

/** A list of texts, chosen from known ones or, where that is allowed, typed. */
export function ChoiceField({ known, mayAdd, emptyText, maxLength, ...field }: ChoiceProps): ReactNode {
  const [query, setQuery] = useState('');
  return (
    <Field<string[]> {...field}>
      {({ value, onChange, control, label }) => {
        const chosen = value ?? [];
        const remove = (text: string): void => onChange(chosen.filter((other) => other !== text));
        const offered = (search: string): string[] => {
          const typed = search.trim();
          const matching = known.filter((text) => !chosen.includes(text) && matchesSearch(typed, text));
          const same = known.find((text) => text.toLowerCase() === typed.toLowerCase());
          const first = same ?? (mayAdd && typed ? typed : []);
          return uniq([first, ...matching].flat()).slice(0, MOST_SHOWN);
        };
        /** What was typed counts without Enter too: an offer meant for one person must not be saved as open to all. */
        function keepTyped(): void {
          const [text] = offered(query);
          if (!mayAdd || !query.trim() || !text || !document.hasFocus()) return;
          onChange(uniq([...chosen, text]));
          setQuery('');
        }
        return (
          <MultiSelect<string>
            fill
            resetOnSelect
            disabled={control.disabled}
            placeholder={mayAdd ? 'Auswählen oder eingeben...' : 'Auswählen...'}
            query={query}
            onQueryChange={setQuery}
            items={known}
            itemListPredicate={offered}
            selectedItems={chosen}
            itemRenderer={(text, { handleClick, modifiers, ref }) => (
              <MenuItem
                key={text}
                ref={ref}
                roleStructure="listoption"
                text={known.includes(text) ? text : `„${text}“ hinzufügen`}
                active={modifiers.active}
                shouldDismissPopover={false}
                onClick={handleClick}
              />
            )}
            noResults={
              <MenuItem disabled roleStructure="listoption" text={known.length > 0 ? 'Keine Treffer' : emptyText} />
            }
            tagRenderer={(text) => <TagText text={text} onRemove={() => remove(text)} />}
            onItemSelect={(text) => onChange(uniq([...chosen, text]))}
            onRemove={remove}
            menuProps={{ 'aria-label': label, onMouseDown: (event) => event.preventDefault() }}
            popoverProps={{ minimal: true, matchTargetWidth: true }}
            popoverTargetProps={{ 'aria-label': `Auswahl: ${label}` }}
            tagInputProps={{
              tagProps,
              inputProps: { ...control, maxLength, onBlur: keepTyped },
              onKeyDown: (event) => event.key === 'Enter' && event.preventDefault(),
            }}
          />
        );
      }}
    </Field>
  );
}
