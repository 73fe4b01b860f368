import { Icon, MenuItem } from '@blueprintjs/core';
import { MultiSelect } from '@blueprintjs/select';
import { useRef, type InputHTMLAttributes, type KeyboardEvent, type ReactNode } from 'react';
import { matchesSearch } from '#common/domain/words.ts';

export interface Option<Value = string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

/** Options from a record of labels, such as `paymentMethodLabels`. */
export const optionsOf = <Value extends string>(labels: Record<Value, string>): Option<Value>[] =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));

interface MultiSelectInputProps<Value> {
  label: string;
  options: Option<Value>[];
  values: Value[];
  onChange: (values: Value[]) => void;
  placeholder?: string;
  inputProps?: InputHTMLAttributes<HTMLInputElement>;
}

export function MultiSelectInput<Value extends string | number>(props: MultiSelectInputProps<Value>): ReactNode {
  const { label, options, values, onChange, placeholder = 'Auswählen...', inputProps } = props;
  const toggle = ({ value }: Option<Value>): void =>
    onChange(values.includes(value) ? values.filter((other) => other !== value) : [...values, value]);
  const escaped = useRef<HTMLElement>(null);

  /** Blueprint swallows Escape and drops the focus. It should close the list, and only then the dialog. */
  function passOnEscape({ type, key, target, currentTarget: box }: KeyboardEvent<HTMLElement>): void {
    if (type !== 'keydown' || key !== 'Escape') return;
    escaped.current = target as HTMLElement;
    if (box.ariaExpanded === 'true') return;
    refocus();
    box.parentElement?.dispatchEvent(new window.KeyboardEvent(type, { key, bubbles: true }));
  }

  /** Has to wait until Blueprint has closed the list, which it keeps open for an input with the focus. */
  function refocus(): void {
    escaped.current?.focus();
    escaped.current = null;
  }

  return (
    <MultiSelect<Option<Value>>
      fill
      resetOnSelect
      disabled={inputProps?.disabled}
      placeholder={placeholder}
      items={options}
      itemsEqual="value"
      itemDisabled="disabled"
      selectedItems={values.map(
        (value) => options.find((option) => option.value === value) ?? { value, label: String(value) },
      )}
      itemPredicate={(search, option) => matchesSearch(search, option.label)}
      itemRenderer={(option, { handleClick, modifiers, ref }) => (
        <MenuItem
          key={option.value}
          ref={ref}
          roleStructure="listoption"
          text={option.label}
          active={modifiers.active}
          disabled={modifiers.disabled}
          selected={values.includes(option.value)}
          shouldDismissPopover={false}
          onClick={handleClick}
        />
      )}
      noResults={<MenuItem disabled roleStructure="listoption" text="Keine Treffer" />}
      tagRenderer={(option) => (
        <TagText text={option.label} onRemove={inputProps?.disabled ? undefined : () => toggle(option)} />
      )}
      onItemSelect={toggle}
      onRemove={toggle}
      menuProps={{ 'aria-label': label }}
      popoverProps={{ minimal: true, matchTargetWidth: true, onInteraction: refocus }}
      popoverTargetProps={{ 'aria-label': `Auswahl: ${label}`, onKeyDown: passOnEscape }}
      tagInputProps={{
        tagProps,
        inputProps: { 'aria-label': label, ...inputProps },
        // Enter picks an option, and must not submit the form around it.
        onKeyDown: (event) => event.key === 'Enter' && event.preventDefault(),
      }}
    />
  );
}

/** Blueprint's own remove button has an English name, so `TagText` draws one. */
export const tagProps = { minimal: true, onRemove: undefined };

export function TagText({ text, onRemove }: { text: string; onRemove?: () => void }): ReactNode {
  return (
    <span className="tag-text">
      {text}
      {onRemove && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`${text} entfernen`}
          onClick={(event) => (event.stopPropagation(), onRemove())}
        >
          <Icon icon="small-cross" />
        </button>
      )}
    </span>
  );
}
