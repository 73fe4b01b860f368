import { Button, InputGroup } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import { useId, useState, type ReactNode } from 'react';
import { Field, useApi, useDebounced, type FieldProps } from '#desktop/renderer/kit.ts';
import './instance.css';

/** Registered users, picked one by one. The suggestions come from the server, as there may be many thousands. */
export function UserListField({ empty, ...field }: FieldProps & { empty: string }): ReactNode {
  const listId = useId();
  const [typed, setTyped] = useState('');
  const query = { search: useDebounced(typed), limit: 10, count: false };
  const suggestions = useApi('GET /api/users', { query }, { keepPrevious: true }).data ?? [];

  return (
    <Field<string[]> {...field}>
      {({ value, onChange, control }) => {
        const userIds = value ?? [];
        function add(event: { preventDefault: () => void }): void {
          event.preventDefault();
          if (typed.trim()) onChange(uniq([...userIds, typed.trim().toLowerCase()]));
          setTyped('');
        }
        return (
          <div className="stack">
            <div className="row">
              <InputGroup
                {...control}
                className="grow"
                list={listId}
                autoComplete="off"
                placeholder="Name oder E-Mail eines Benutzers"
                value={typed}
                onValueChange={setTyped}
                onKeyDown={(event) => event.key === 'Enter' && add(event)}
              />
              <Button icon="plus" text="Hinzufügen" disabled={!typed.trim()} onClick={add} />
              <datalist id={listId}>
                {suggestions
                  .filter(({ id }) => !userIds.includes(id))
                  .map(({ id, firstName, lastName }) => (
                    <option key={id} value={id}>{`${firstName} ${lastName}`}</option>
                  ))}
              </datalist>
            </div>
            <ul className="user-list">
              {userIds.length === 0 && <li className="muted">{empty}</li>}
              {userIds.map((userId) => (
                <li key={userId}>
                  <span className="grow ellipsis">{userId}</span>
                  <Button
                    size="small"
                    variant="minimal"
                    icon="cross"
                    aria-label={`${userId} entfernen`}
                    onClick={() => onChange(userIds.filter((other) => other !== userId))}
                  />
                </li>
              ))}
            </ul>
          </div>
        );
      }}
    </Field>
  );
}
