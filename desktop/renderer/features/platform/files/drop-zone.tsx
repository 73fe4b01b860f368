import type { ReactNode } from 'react';
import { useDrop } from 'react-dnd';
import { NativeTypes } from 'react-dnd-html5-backend';
import { DragArea } from '#desktop/renderer/components/drag-area.tsx';
import './files.css';

interface DropZoneProps {
  onDrop: (files: File[]) => unknown;
  className: string;
  children: ReactNode;
}

function Target({ onDrop, className, children }: DropZoneProps): ReactNode {
  const [{ isOver }, drop] = useDrop<{ files: File[] }, void, { isOver: boolean }>({
    accept: NativeTypes.FILE,
    drop: ({ files }) => void onDrop(files),
    collect: (monitor) => ({ isOver: monitor.isOver() }),
  });
  return (
    <div ref={(element) => void drop(element)} className={`drop-zone ${className}`} data-over={isOver}>
      {children}
    </div>
  );
}

/** Takes files that are dragged in from the desktop. */
export function DropZone(props: DropZoneProps): ReactNode {
  return (
    <DragArea>
      <Target {...props} />
    </DragArea>
  );
}
