import { Button, Classes } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { formatDateTime } from '#common/domain/format.ts';
import type { Source } from '../app/api.ts';
import { printScreen } from '../app/print.ts';
import { useTenant } from '../app/session.ts';
import { toast } from '../app/toast.tsx';
import { platform } from '../platform/index.ts';
import { Loaded } from './states.tsx';
import './sheet.css';

export type PaperSize = 'A4' | 'A3';

interface SheetProps<Data> {
  source: Source<Data>;
  title: string;
  subtitle?: string;
  /** Without the extension. */
  fileName: string;
  isLandscape?: boolean;
  /** A3 is for landscape only. */
  size?: PaperSize;
  /** Controls that change what is printed. */
  options?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** The preview of a paper, and the buttons that print it. While it is open, nothing else of the window is printed. */
export function Sheet<Data>(props: SheetProps<Data>): ReactNode {
  const { source, title, subtitle, fileName, isLandscape = false, size = 'A4', options, children } = props;
  const tenant = useTenant();
  const [openedAt] = useState(Date.now);
  const isReady = source.data !== undefined;
  const paperOf = (data: Data): ReactNode => (
    <div className={isLandscape ? 'paper is-landscape' : 'paper'} data-size={size}>
      <div className="paper-head">
        <div>
          <h2>{title}</h2>
          {subtitle}
        </div>
        <div className="muted">
          <div>{tenant?.name}</div>
          Stand: {formatDateTime(openedAt)} Uhr
        </div>
      </div>
      {children(data)}
    </div>
  );

  async function savePdf(): Promise<void> {
    if (await platform.printToPdf(`${fileName}.pdf`, { isLandscape })) toast.success('Datei gespeichert');
  }

  return (
    <>
      {options && <div className="row print-options">{options}</div>}
      <section className="print-preview" aria-label="Vorschau" tabIndex={0}>
        <Loaded source={source}>{paperOf}</Loaded>
      </section>
      <div className="modal-footer">
        <Button icon="document" text="Als PDF speichern" disabled={!isReady} onClick={() => void savePdf()} />
        <Button
          data-autofocus
          intent="primary"
          icon="print"
          text="Drucken"
          // Not `disabled`, which could not take the dialog's focus.
          aria-disabled={!isReady}
          className={isReady ? undefined : Classes.DISABLED}
          onClick={() => isReady && void printScreen()}
        />
      </div>
      {source.data !== undefined &&
        createPortal(<div className="print-copy">{paperOf(source.data)}</div>, document.body)}
    </>
  );
}
