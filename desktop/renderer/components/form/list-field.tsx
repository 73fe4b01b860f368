import { Button, Icon } from '@blueprintjs/core';
import { useId, type ReactNode } from 'react';
import { useDrag, useDrop } from 'react-dnd';
import { useFieldArray } from 'react-hook-form';
import { DragArea } from '../drag-area.tsx';
import './list-field.css';

interface SortableListProps {
  /** What an entry is, for the names of its buttons. */
  noun: string;
  keys: string[];
  onMove: (from: number, to: number) => void;
  onRemove: (index: number) => void;
  /** Left out, the list has no button of its own for adding. */
  onAdd?: () => void;
  emptyText?: string;
  children: (index: number) => ReactNode;
}

interface EntryProps extends SortableListProps {
  index: number;
  /** Entries can be dropped only on their own list. */
  listId: string;
}

function Entry({ noun, keys, index, listId, onMove, onRemove, children }: EntryProps): ReactNode {
  const [{ isDragging }, drag, preview] = useDrag({
    type: listId,
    item: { index },
    collect: (monitor) => ({ isDragging: monitor.isDragging() }),
  });
  const [{ side }, drop] = useDrop<{ index: number }, void, { side?: string }>({
    accept: listId,
    canDrop: (dragged) => dragged.index !== index,
    drop: (dragged) => onMove(dragged.index, index),
    collect: (monitor) => ({
      side: monitor.isOver() && monitor.canDrop() ? (monitor.getItem().index < index ? 'after' : 'before') : undefined,
    }),
  });
  const name = `${noun} ${index + 1}`;
  return (
    <li ref={(element) => void drop(preview(element))} aria-label={name} data-drop={side} data-dragging={isDragging}>
      <span ref={(element) => void drag(element)} className="sortable-handle" title="Zum Sortieren ziehen">
        <Icon icon="drag-handle-vertical" />
      </span>
      <div className="stack grow">{children(index)}</div>
      <div className="sortable-buttons">
        <Button
          variant="minimal"
          icon="arrow-up"
          aria-label={`${name} nach oben`}
          disabled={index === 0}
          onClick={() => onMove(index, index - 1)}
        />
        <Button
          variant="minimal"
          icon="arrow-down"
          aria-label={`${name} nach unten`}
          disabled={index === keys.length - 1}
          onClick={() => onMove(index, index + 1)}
        />
        <Button variant="minimal" icon="trash" aria-label={`${name} löschen`} onClick={() => onRemove(index)} />
      </div>
    </li>
  );
}

/** Entries that are put in order by their buttons or by dragging. */
export function SortableList(props: SortableListProps): ReactNode {
  const { noun, keys, onAdd, emptyText = 'Es sind keine Einträge vorhanden.' } = props;
  const listId = useId();
  return (
    <DragArea>
      {keys.length === 0 ? (
        <div className="muted">{emptyText}</div>
      ) : (
        <ol className="sortable">
          {keys.map((key, index) => (
            <Entry key={key} {...props} index={index} listId={listId} />
          ))}
        </ol>
      )}
      {onAdd && (
        <div>
          <Button icon="plus" text={`${noun} hinzufügen`} onClick={onAdd} />
        </div>
      )}
    </DragArea>
  );
}

interface ListFieldProps extends Pick<SortableListProps, 'noun' | 'emptyText'> {
  name: string;
  newEntry: () => object;
  /** Gets the entry's path, such as `attachments.0`. */
  children: (path: string, index: number) => ReactNode;
}

/** A sortable list of objects in a form. */
export function ListField({ name, newEntry, children, ...list }: ListFieldProps): ReactNode {
  const { fields, append, move, remove } = useFieldArray({ name });
  return (
    <div className="stack" data-field={name}>
      <SortableList
        {...list}
        keys={fields.map(({ id }) => id)}
        onMove={move}
        onRemove={remove}
        onAdd={() => append(newEntry(), { shouldFocus: false })}
      >
        {(index) => children(`${name}.${index}`, index)}
      </SortableList>
    </div>
  );
}
