import type { ReactNode } from 'react';
import { SetOff, type CustomerAccount } from '#common/api/accounting/ledger.ts';
import { formatEuros } from '#common/domain/format.ts';
import {
  Facts,
  FormDialog,
  MoneyField,
  openDialog,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';
import { claimAccount, yieldToNewAmount, type Claim } from './claim.ts';
import { sumCredit } from './use-account.ts';

interface Props {
  claim: Claim;
  openEur: number;
  creditEur: number;
  onClose: () => void;
}

function SetOffDialog({ claim, openEur, creditEur, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const mostEur = Math.min(openEur, creditEur);
  const tooMuch = `Es lassen sich höchstens ${formatEuros(mostEur)} verrechnen.`;
  const form = useSchemaForm(SetOff, {
    values: { ...claim.claims, expectedBalanceEur: claim.balanceEur, amountEur: mostEur },
    check: ({ amountEur = 0 }) => ({ amountEur: amountEur > mostEur && tooMuch }),
  });
  const save = useApiMutation('POST /api/{tenantId}/ledger/set-off', {
    success: ({ amountEur }) => `${formatEuros(amountEur)} verrechnet`,
    failure: false,
  });
  return (
    <FormDialog
      title="Guthaben verrechnen"
      size="small"
      submitText="Verrechnen"
      form={form}
      onClose={onClose}
      onSubmit={(body) => yieldToNewAmount(save.mutateAsync({ params, body }))}
    >
      <Facts
        facts={[
          ['Kunde', claim.name],
          ['Für', claim.subject],
          ['Offen', formatEuros(openEur)],
          ['Guthaben', formatEuros(creditEur)],
        ]}
      />
      <MoneyField name="amountEur" hint="Es fließt kein Geld. Die früheste Forderung wird zuerst beglichen." />
    </FormDialog>
  );
}

/** Settles the claim with its customer's credit. Where the claim is no debt, it settles all that the customer owes. */
export function offerSetOff(claim: Claim, account: CustomerAccount | undefined): Action | false {
  if (!account || account.openEur === 0 || sumCredit(account) === 0) return false;
  const isDebt = claim.balanceEur > 0 && !claim.claims.customerId;
  const props = {
    claim: isDebt ? claim : { ...claimAccount(account), subject: 'alle offenen Forderungen' },
    openEur: isDebt ? claim.balanceEur : account.openEur,
    creditEur: sumCredit(account),
  };
  return {
    label: 'Guthaben verrechnen',
    icon: 'exchange',
    run: () => openDialog((onClose) => <SetOffDialog {...props} onClose={onClose} />),
  };
}
