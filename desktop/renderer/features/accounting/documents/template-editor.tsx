import { Button, Callout, TextArea } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { LetterDraft } from '#common/api/accounting/documents.ts';
import { placeholders, type EditableKind } from '#common/domain/documents.ts';
import { problemOf } from '#common/errors.ts';
import { client, Loaded, Loading, Modal, useApi } from '#desktop/renderer/kit.ts';
import type { DrawnPage } from './draw-pdf.ts';
import { Pages, pagesOf } from './pages.tsx';

const PREVIEW_DPI = 150;

/** The last sample that could be set stays in view while the template is broken. */
function Preview({ kind, draft }: { kind: EditableKind; draft: LetterDraft }): ReactNode {
  const { data, error, isFetching } = useQuery({
    queryKey: ['sample', kind, draft],
    queryFn: ({ signal }) =>
      pagesOf(
        client.raw('POST /api/document-templates/preview', { query: { kind }, body: draft, signal }),
        PREVIEW_DPI,
      ),
    staleTime: 'static',
    gcTime: 0,
  });
  const [pages, setPages] = useState<DrawnPage[]>();
  if (data && data !== pages) setPages(data);
  return (
    <section className="template-preview" aria-label="Vorschau" aria-busy={isFetching} tabIndex={0}>
      {error && (
        <div role="alert">
          <Callout compact intent="danger">
            {problemOf(error).detail}
          </Callout>
        </div>
      )}
      {pages ? <Pages pages={pages} /> : !error && <Loading />}
    </section>
  );
}

interface SourceProps {
  label: string;
  html: string;
  onChange: (html: string) => void;
}

function Source({ label, html, onChange }: SourceProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  function insert(text: string): void {
    if (!area.current) return;
    area.current.focus();
    area.current.setRangeText(text, area.current.selectionStart, area.current.selectionEnd, 'end');
    onChange(area.current.value);
  }
  return (
    <div className="template-source">
      <TextArea
        fill
        inputRef={area}
        className="code"
        aria-label={label}
        rows={20}
        spellCheck={false}
        value={html}
        onChange={({ target }) => onChange(target.value)}
      />
      <span className="muted">
        Gültiges HTML. Briefkopf, Anschrift und Fußzeile kommen von selbst. Ein Klick fügt einen Platzhalter ein:
      </span>
      <ul className="template-placeholders" aria-label="Platzhalter">
        {Object.entries(placeholders).map(([name, meaning]) => (
          <li key={name} className="row">
            <Button
              variant="minimal"
              size="small"
              onClick={() => insert(`{{ ${name} }}`)}
              text={<span className="code">{`{{ ${name} }}`}</span>}
            />
            <span className="muted">{meaning}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface TemplateEditorProps extends SourceProps {
  kind: EditableKind;
  draft: LetterDraft;
  onClose: () => void;
}

/** Edits a field of the tenant form, in which an empty text stands for the built-in template. */
export function TemplateEditor({ kind, draft, label, html, onChange, onClose }: TemplateEditorProps): ReactNode {
  const builtIn = useApi('GET /api/document-templates', {});
  const [typed, setTyped] = useState(html || undefined);
  function change(text: string | undefined): void {
    setTyped(text);
    onChange(text ?? '');
  }
  const footer = (
    <>
      <Button
        icon="reset"
        text="Standardvorlage verwenden"
        disabled={typed === undefined}
        onClick={() => change(undefined)}
      />
      <span className="muted grow">Gilt nach dem Speichern der Einstellungen für neue Belege.</span>
      <Button intent="primary" text="Fertig" onClick={onClose} />
    </>
  );
  return (
    <Modal title={label} className="template-editor" footer={footer} onClose={onClose}>
      <Loaded source={builtIn}>
        {(templates) => <Source label={label} html={typed ?? templates[kind]} onChange={change} />}
      </Loaded>
      <Preview kind={kind} draft={draft} />
    </Modal>
  );
}
