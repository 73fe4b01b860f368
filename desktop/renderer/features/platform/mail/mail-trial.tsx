import { Button, Callout, SegmentedControl } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { InstanceMailDraft, MailPreview, TenantMailDraft } from '#common/api/platform/mail.ts';
import { problemOf } from '#common/errors.ts';
import { client, Modal, optionsOf } from '#desktop/renderer/kit.ts';
import './mail.css';

const PARTS = optionsOf({ html: 'HTML', text: 'Nur Text' });

/** The sandbox opens no window, so a click on a link leaves the preview as it is. */
const LINKS_LEAD_NOWHERE = '<base target="_blank">';

function PreviewDialog({ preview, onClose }: { preview: MailPreview; onClose: () => void }): ReactNode {
  const [part, setPart] = useState('html');
  const footer = (
    <>
      <div className="grow">
        <SegmentedControl inline aria-label="Fassung" options={PARTS} value={part} onValueChange={setPart} />
      </div>
      <Button text="Schließen" onClick={onClose} />
    </>
  );
  return (
    <Modal title="Vorschau der E-Mail" size="large" onClose={onClose} footer={footer}>
      {part === 'html' ? (
        <iframe
          className="mail-preview"
          title="Vorschau der E-Mail"
          sandbox=""
          srcDoc={preview.html + LINKS_LEAD_NOWHERE}
        />
      ) : (
        <pre className="mail-preview">{preview.text}</pre>
      )}
    </Modal>
  );
}

/** Previews and sends a sample with what the form holds now, saved or not. Without a tenant it is the instance's. */
export function MailTrial({ tenantId }: { tenantId?: string }): ReactNode {
  const { getValues } = useFormContext<TenantMailDraft & InstanceMailDraft>();
  const preview = useMutation({
    mutationFn: () =>
      tenantId
        ? client('POST /api/{tenantId}/mail/preview', { params: { tenantId }, body: getValues() })
        : client('POST /api/instances/mail/preview', { body: getValues() }),
  });
  const test = useMutation({
    mutationFn: () =>
      tenantId
        ? client('POST /api/{tenantId}/mail/test', { params: { tenantId }, body: getValues() })
        : client('POST /api/instances/mail/test', { body: getValues() }),
  });
  const error = test.error ?? preview.error;

  function start(trial: typeof test | typeof preview): void {
    if (trial.isPending) return;
    test.reset();
    preview.reset();
    trial.mutate();
  }

  return (
    <>
      <div className="row">
        <Button icon="eye-open" text="Vorschau" onClick={() => start(preview)} />
        <Button icon="send-message" text="Testmail senden" active={test.isPending} onClick={() => start(test)} />
        <span className="muted">
          {test.isPending ? 'Wird gesendet...' : 'Geht an Ihre eigene Adresse und speichert nichts.'}
        </span>
      </div>
      {error && (
        <Callout compact intent="danger" role="alert">
          <strong>{problemOf(error).title}</strong>
          <div>{problemOf(error).detail}</div>
        </Callout>
      )}
      {test.data && (
        <Callout compact intent={test.data.isWrittenToFile ? 'warning' : 'success'} role="alert">
          {test.data.isWrittenToFile
            ? 'Es ist kein Mailserver eingerichtet. Die Testmail liegt als Datei im Datenordner des Servers.'
            : `Die Testmail an ${test.data.to} wurde gesendet.`}
        </Callout>
      )}
      {preview.data && <PreviewDialog preview={preview.data} onClose={preview.reset} />}
    </>
  );
}
