import { sum } from 'es-toolkit';
import type { OpenItem, OpenItemFilter, Reminded } from '#common/api/accounting/open-items.ts';
import type { ListPage } from '#common/client.ts';
import { formatCount, formatEuros, formatNumber } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { client, toast, useApi, useApiMutation, useConfirm, useTenantId } from '#desktop/renderer/kit.ts';

export const sumBalances = (items: readonly OpenItem[]): number =>
  toEuros(sum(items.map(({ balanceEur }) => toCents(balanceEur))));

/** The server takes so many items in one action. */
const MOST_ITEMS = 2000;
const PAGE_SIZE = 500;

async function fetchOverdue(tenantId: string, filter: OpenItemFilter): Promise<OpenItem[]> {
  const items: OpenItem[] = [];
  let after: string | null = '';
  while (after !== null && items.length <= MOST_ITEMS) {
    const page: ListPage<OpenItem[]> = await client.page('GET /api/{tenantId}/open-items', {
      params: { tenantId },
      query: { ...filter, status: 'overdue', limit: PAGE_SIZE, count: false, after },
    });
    items.push(...page.items.filter(({ hold }) => !hold));
    after = page.next;
  }
  return items;
}

function report({ sentCount, withoutMail }: Reminded): void {
  const title = `${formatCount(sentCount, 'Erinnerung', 'Erinnerungen')} gesendet`;
  if (withoutMail.length === 0) toast.success(title);
  else toast.show({ type: 'warning', title, message: `Ohne E-Mail-Adresse: ${withoutMail.join(', ')}`, timeout: -1 });
}

interface Reminders {
  remind: (items: OpenItem[]) => Promise<void>;
  /** Also reminds of those that the list has not loaded yet. */
  remindOverdue: (filter: OpenItemFilter) => Promise<void>;
  isSending: boolean;
  /** False where the treasury duns. */
  isOffered: boolean;
}

export function useReminders(): Reminders {
  const params = { tenantId: useTenantId() };
  const confirm = useConfirm();
  const settings = useApi('GET /api/{tenantId}/dunning/settings', { params }).data;
  const reminding = useApiMutation('POST /api/{tenantId}/open-items/reminders', {
    failure: 'Es wurde keine Erinnerung gesendet.',
  });

  async function remind(items: OpenItem[]): Promise<void> {
    if (items.length > MOST_ITEMS)
      return toast.warning(
        `Es lässt sich an höchstens ${formatNumber(MOST_ITEMS)} Posten auf einmal erinnern.`,
        'Bitte grenzen Sie die Liste mit der Suche ein.',
      );
    const message = `Per E-Mail an ${formatCount(items.length, 'offenen Posten', 'offene Posten')} über ${formatEuros(sumBalances(items))} erinnern?`;
    if (!(await confirm({ title: 'Zahlungserinnerung', message, confirm: 'Senden' }))) return;
    const body = {
      itemIds: items.map(({ id }) => id),
      expectedBalanceEur: sumBalances(items),
      expectedTimeReminded: Math.max(...items.map(({ timeReminded }) => timeReminded ?? 0)) || null,
    };
    reminding.mutate({ params, body }, { onSuccess: report });
  }

  async function remindOverdue(filter: OpenItemFilter): Promise<void> {
    try {
      const items = await fetchOverdue(params.tenantId, filter);
      if (items.length === 0) toast.warning('Zu dieser Suche passt kein überfälliger Posten ohne Mahnsperre.');
      else await remind(items);
    } catch (error) {
      toast.problem(error, 'Es wurde keine Erinnerung gesendet.');
    }
  }

  return { remind, remindOverdue, isSending: reminding.isPending, isOffered: !settings?.treasuryDuns };
}
