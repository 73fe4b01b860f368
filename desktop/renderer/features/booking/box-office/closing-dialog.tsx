import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { TillClosing, type Till } from '#common/api/booking/box-office.ts';
import { settleCount } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import {
  Chip,
  Facts,
  FieldRow,
  FormDialog,
  Loaded,
  Modal,
  MoneyField,
  openDialog,
  refresh,
  TextField,
  toast,
  useApi,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { openTillSheet } from './till-sheet.tsx';

const TITLE = 'Kasse abschließen';

function Outcome({ cashEur }: { cashEur: number }): ReactNode {
  const typed = useWatch<TillClosing>();
  const floatEur = typeof typed.floatEur === 'number' ? typed.floatEur : 0;
  const { countedEur } = typed;
  const count = typeof countedEur === 'number' ? settleCount({ cashEur, floatEur, countedEur }) : null;
  const difference = count && (
    <Chip tone={count.differenceEur === 0 ? 'success' : 'warning'}>
      {count.differenceEur === 0
        ? 'stimmt'
        : `${formatEuros(Math.abs(count.differenceEur))} zu ${count.differenceEur < 0 ? 'wenig' : 'viel'}`}
    </Chip>
  );
  const { handInEur, topUpEur } = count ?? settleCount({ cashEur, floatEur: 0, countedEur: cashEur });
  return (
    <Facts
      facts={[
        [
          'Soll in der Kasse',
          <span key="due">
            {formatEuros(floatEur + cashEur)} {difference}
          </span>,
        ],
        [
          topUpEur > 0 ? 'Wechselgeld aufzufüllen' : 'Bar abzuliefern',
          <strong key="sum">{formatEuros(topUpEur || handInEur)}</strong>,
        ],
      ]}
    />
  );
}

function ClosingForm({ till, onClose }: { till: Till; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId(), id: till.id };
  const { cashEur, cardEur } = till.sums;
  const form = useSchemaForm(TillClosing, { values: { floatEur: 0, note: '' } });
  const close = useApiMutation('POST /api/{tenantId}/tills/{id}/close', { failure: false });
  async function submit(body: TillClosing): Promise<void> {
    await close.mutateAsync({ params, body: { ...body, expectedCashEur: cashEur } }).catch((error: unknown) => {
      if (problemOf(error).code !== 'till.closed') throw error;
      toast.warning('Die Kasse ist schon abgeschlossen', 'Es gilt die Zählung, die auf ihrer Abrechnung steht.');
    });
    await refresh('/tills', '/box-office');
    openTillSheet(till);
  }
  return (
    <FormDialog title={TITLE} submitText="Abschließen" form={form} onClose={onClose} onSubmit={submit}>
      <Facts
        facts={[
          ['Kasse', `${till.id}, ${till.eventName}`],
          ['Bareinnahmen', formatEuros(cashEur)],
          ['Mit Karte', formatEuros(cardEur)],
        ]}
      />
      <FieldRow>
        <MoneyField name="floatEur" />
        <MoneyField name="countedEur" hint="Alles, was in der Kasse liegt." />
      </FieldRow>
      <Outcome cashEur={cashEur} />
      <TextField
        name="note"
        hint="Nötig bei einer Differenz. Nach dem Abschluss lässt sich hier nichts mehr zurücknehmen."
      />
    </FormDialog>
  );
}

function ClosingDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const source = useApi('GET /api/{tenantId}/tills/{id}', { params: { tenantId: useTenantId(), id } });
  if (source.data) return <ClosingForm till={source.data} onClose={onClose} />;
  return (
    <Modal title={TITLE} onClose={onClose}>
      <Loaded source={source}>{() => null}</Loaded>
    </Modal>
  );
}

export const openClosing = ({ id }: { id: string }): void =>
  openDialog((onClose) => <ClosingDialog {...{ id, onClose }} />);
