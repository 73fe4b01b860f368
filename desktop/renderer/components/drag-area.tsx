import type { ReactNode } from 'react';
import { DndProvider } from 'react-dnd';
import { HTML5Backend } from 'react-dnd-html5-backend';

/**
 * Wraps whatever uses react-dnd. Naming the window keeps its one manager for good. Otherwise that is dropped with
 * the last provider, even while the next screen already holds it, and a second one then crashes the page.
 */
export function DragArea({ children }: { children: ReactNode }): ReactNode {
  return (
    <DndProvider backend={HTML5Backend} context={window}>
      {children}
    </DndProvider>
  );
}
