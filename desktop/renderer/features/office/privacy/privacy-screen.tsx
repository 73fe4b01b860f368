import { Button } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { countErasableBookings, DataSubject, type Holdings } from '#common/api/office/privacy.ts';
import { flag } from '#common/api/schema.ts';
import { pathOf } from '#common/client.ts';
import { formatCount } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import {
  download,
  Empty,
  Form,
  FormSummary,
  Loaded,
  Page,
  SubmitButton,
  SwitchField,
  TextField,
  toast,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useSchemaForm,
  useTenant,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { HoldingsView } from './holdings.tsx';
import './privacy.css';

const Question = Type.Object({
  ...DataSubject.properties,
  isEverywhere: flag('Im Benutzerkonto und bei allen Mandanten suchen'),
});
type Question = Type.Static<typeof Question>;

const isEmpty = ({ hasAccount, tenants }: Holdings): boolean => !hasAccount && tenants.length === 0;

const FAILURE = { failure: 'Es wurde nichts gelöscht.' };

function reportErasure(before: Holdings, left: Holdings): void {
  if (isEmpty(left)) toast.success('Die Daten der Person wurden gelöscht.');
  else if (JSON.stringify(left) !== JSON.stringify(before))
    toast.success('Gelöscht, bis auf das, was noch gebraucht wird.');
  else toast.warning('Buchungen und Kundendaten bleiben', 'Sie werden alle noch gebraucht.');
}

function Answer({ person, isEverywhere }: Question): ReactNode {
  const own = { params: { tenantId: useTenantId() }, query: { person } };
  const confirm = useConfirm();
  const here = useApi('GET /api/{tenantId}/privacy', own, { enabled: !isEverywhere });
  const everywhere = useApi('GET /api/privacy', { query: { person } }, { enabled: isEverywhere });
  const eraseHere = useApiMutation('POST /api/{tenantId}/privacy/erase', FAILURE);
  const eraseEverywhere = useApiMutation('POST /api/privacy/erase', FAILURE);
  const copy = isEverywhere
    ? pathOf('GET /api/privacy/export', { query: { person } })
    : pathOf('GET /api/{tenantId}/privacy/export', own);

  async function erase(holdings: Holdings): Promise<void> {
    const body = { person, expectedBookings: countErasableBookings(holdings) };
    const message = (
      <>
        <p>
          Für <strong>{person}</strong> werden unwiderruflich gelöscht:
        </p>
        <ul>
          {holdings.hasAccount && <li>das Benutzerkonto</li>}
          <li>
            Name, Kontaktdaten, Kommentar, interne Notiz und E-Mails in{' '}
            {formatCount(body.expectedBookings, 'Buchung', 'Buchungen')}
          </li>
          <li>die Kundendaten, soweit keine andere Buchung sie braucht</li>
          {holdings.tenants.some(({ waitingEntries }) => waitingEntries > 0) && <li>die Einträge auf Wartelisten</li>}
          {holdings.tenants.some(({ getsCaretakerSheet }) => getsCaretakerSheet) && (
            <li>der Versand des Hausmeisterplans an diese Adresse</li>
          )}
        </ul>
        <p>Rechnungen und Belege bleiben, wie sie ausgestellt wurden.</p>
      </>
    );
    if (
      !(await confirm({
        title: 'Daten löschen',
        message,
        confirm: 'Endgültig löschen',
        intent: 'danger',
      }))
    )
      return;
    const reporting = { onSuccess: (left: Holdings) => reportErasure(holdings, left) };
    if (isEverywhere) eraseEverywhere.mutate({ body }, reporting);
    else eraseHere.mutate({ params: own.params, body }, reporting);
  }

  return (
    <Loaded source={isEverywhere ? everywhere : here}>
      {(holdings) =>
        isEmpty(holdings) ? (
          <Empty
            icon="shield"
            title="Keine Daten vorhanden"
            description={`Zu ${person} sind keine Buchungen und Kundendaten gespeichert.`}
          />
        ) : (
          <>
            <HoldingsView holdings={holdings} />
            <div className="row">
              <Button
                icon="download"
                text="Auskunft speichern"
                onClick={() => void download(copy, `Auskunft ${localDateOf(Date.now())}.json`)}
              />
              <Button
                icon="eraser"
                intent="danger"
                text="Daten löschen"
                loading={eraseHere.isPending || eraseEverywhere.isPending}
                onClick={() => void erase(holdings)}
              />
            </div>
          </>
        )
      }
    </Loaded>
  );
}

/** The person is kept out of the address, and so out of the browser's history. */
export function PrivacyScreen(): ReactNode {
  const { isInstanceOwner } = usePermissions();
  const months = useTenant()?.retentionMonths;
  const form = useSchemaForm(Question, { values: { person: '', isEverywhere: isInstanceOwner } });
  const [question, setQuestion] = useState<Question>();
  return (
    <Page isPadded>
      <div className="privacy stack">
        <section className="panel stack">
          <h2>Auskunft und Löschung</h2>
          <div className="muted">
            Zeigt, was über eine Person gespeichert ist. Prüfen Sie vorher, dass die Anfrage wirklich von ihr kommt.
          </div>
          <Form form={form} onSubmit={setQuestion}>
            <TextField name="person" />
            {isInstanceOwner && <SwitchField isCheckbox name="isEverywhere" />}
            <FormSummary />
            <div>
              <SubmitButton text="Suchen" />
            </div>
          </Form>
        </section>
        <div className="stack" aria-live="polite">
          {question && <Answer {...question} />}
        </div>
        <div className="muted">
          {months
            ? `Buchungen dieses Mandanten werden ${formatCount(months, 'Monat', 'Monate')} nach ihrem Ende von selbst anonymisiert.`
            : 'Dieser Mandant anonymisiert alte Buchungen nicht von selbst.'}{' '}
          <Link to="/admin/mandanten">Frist einstellen</Link>
        </div>
      </div>
    </Page>
  );
}
