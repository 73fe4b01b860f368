import type { ReactNode } from 'react';
import { useDocumentTitle } from '#desktop/renderer/components/page.tsx';

/** The layout of the screens before the sign-in. */
export function Entrance({
  title,
  className = '',
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  useDocumentTitle(title);
  return (
    <main className={`entrance ${className}`}>
      <div className="panel stack">
        <div className="brand">Belegwerk</div>
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
