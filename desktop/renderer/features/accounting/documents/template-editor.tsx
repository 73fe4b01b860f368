import { Button, Callout, TextArea } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { problemOf } from '#common/errors.ts';
import { Field, Loaded, Loading, Modal, useApi, type Source as Loadable } from '#desktop/renderer/kit.ts';
import type { DrawnPage } from './draw-pdf.ts';
import { Pages, pagesOf } from './pages.tsx';

const PREVIEW_DPI = 150;

interface Sample {
  /** What the sample is made of. It is set anew when that changes. */
  draft: object;
  load: (signal: AbortSignal) => Promise<Response>;
}

/** The last sample that could be set stays in view while the template is broken. */
function Preview({ draft, load }: Sample): ReactNode {
  const { data, error, isFetching } = useQuery({
    queryKey: ['sample', draft],
    queryFn: ({ signal }) => pagesOf(load(signal), PREVIEW_DPI),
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
  placeholders: Record<string, string>;
  html: string;
  onChange: (html: string) => void;
}

function Source({ label, placeholders, html, onChange }: SourceProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  // The form may be that of a new tenant, or of another than the current one.
  const tenantId = (useWatch({ name: 'id' }) as string | undefined) ?? '';
  const { data } = useApi('GET /api/{tenantId}/questions', { params: { tenantId } }, { enabled: Boolean(tenantId) });
  const ownFields = (data?.questions ?? []).map(({ id, label }) => [`felder.${id}`, `Eigenes Feld „${label}“`]);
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
        {[...Object.entries(placeholders), ...ownFields].map(([name, meaning]) => (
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

interface TemplateProps {
  placeholders: SourceProps['placeholders'];
  builtIn: Loadable<string>;
  sample: Sample;
}

type TemplateEditorProps = SourceProps & TemplateProps & { onClose: () => void };

/** Edits a field of the tenant form, in which an empty text stands for the built-in template. */
function TemplateEditor({ builtIn, sample, html, onChange, onClose, ...source }: TemplateEditorProps): ReactNode {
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
      <span className="muted grow">Gilt nach dem Speichern der Einstellungen für neue Schreiben.</span>
      <Button intent="primary" text="Fertig" onClick={onClose} />
    </>
  );
  return (
    <Modal title={source.label} className="template-editor" footer={footer} onClose={onClose}>
      <Loaded source={builtIn}>{(usual) => <Source {...source} html={typed ?? usual} onChange={change} />}</Loaded>
      <Preview {...sample} />
    </Modal>
  );
}

export function TemplateField({ name, ...template }: TemplateProps & { name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Field<string> name={name}>
      {({ value, onChange, label, control }) => (
        <div className="row">
          <Button
            id={control.id}
            aria-label={`${label} bearbeiten`}
            aria-describedby={control['aria-describedby']}
            icon="edit"
            text="Bearbeiten"
            onClick={() => setOpen(true)}
          />
          <span className="muted">{value ? 'Eigene Vorlage' : 'Standardvorlage'}</span>
          {isOpen && (
            <TemplateEditor {...template} {...{ label, onChange }} html={value ?? ''} onClose={() => setOpen(false)} />
          )}
        </div>
      )}
    </Field>
  );
}
