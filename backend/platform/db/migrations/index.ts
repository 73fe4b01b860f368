import type { Knex } from 'knex';
import { accounts } from './001-accounts.ts';
import { bookables } from './002-bookables.ts';
import { bookings } from './003-bookings.ts';
import { payments } from './004-payments.ts';
import { outbox } from './005-outbox.ts';
import { files } from './006-files.ts';
import { system } from './007-system.ts';
import { documents } from './008-documents.ts';
import { events } from './009-events.ts';
import { coupons } from './010-coupons.ts';
import { workflow } from './011-workflow.ts';
import { imports } from './012-imports.ts';
import { links } from './013-links.ts';
import { holidays } from './014-holidays.ts';
import { onlinePayments } from './015-online-payments.ts';
import { calendars } from './016-calendars.ts';
import { closures } from './017-closures.ts';
import { seriesTerms } from './018-series-terms.ts';
import { notesAndProofs } from './019-notes-and-proofs.ts';
import { pausesAndFeeds } from './020-pauses-and-feeds.ts';
import { ticketOwners } from './021-ticket-owners.ts';
import { seriesDays } from './022-series-days.ts';
import { paymentChoices } from './023-payment-choices.ts';
import { repeats } from './024-repeats.ts';
import { ledgerTables, withoutOldBooks } from './025-ledger.ts';
import { ledgerEntries } from './026-ledger-entries/index.ts';
import { importRooms } from './027-import-rooms.ts';
import { debtorNumbers } from './028-debtor-numbers.ts';
import { fees } from './029-fees.ts';
import { lettings } from './030-lettings.ts';
import { seriesDesk } from './031-series-desk.ts';
import { hallPlans } from './032-hall-plans.ts';
import { questions } from './033-questions.ts';
import { clubs } from './034-clubs.ts';
import { seasons } from './035-seasons.ts';
import { treasury } from './036-treasury.ts';
import { bank } from './037-bank.ts';
import { reportsAndDunning } from './038-reports-and-dunning.ts';
import { seasonPublication } from './039-season-publication.ts';
import { tickets } from './040-tickets.ts';
import { remindersAndTills } from './041-reminders-and-tills.ts';
import { waitingList } from './042-waiting-list.ts';
import { secondFactor } from './043-second-factor.ts';
import { chargeCalculations } from './044-charge-calculations.ts';
import { wishRanks } from './045-wish-ranks.ts';
import { deskAndTreasury, figuresAndSealing } from './046-desk-and-treasury.ts';
import { tillRefunds } from './047-till-refunds.ts';
import { collectiveRuns, itemWords, withoutBalanceIndex } from './048-runs-and-words.ts';
import { heldDeposits } from './051-held-deposits.ts';
import { itemBookings } from './052-item-bookings.ts';

/** A statement, or a function that converts data and goes on by itself after an interruption. */
export type MigrationStep = string | ((session: Knex) => Promise<void>);

/** The steps of each migration, in the order in which they run. A released one is never edited. */
export const migrations: Record<string, readonly MigrationStep[]> = {
  '001-accounts': accounts,
  '002-bookables': bookables,
  '003-bookings': bookings,
  '004-payments': payments,
  '005-outbox': outbox,
  '006-files': files,
  '007-system': system,
  '008-documents': documents,
  '009-events': events,
  '010-coupons': coupons,
  '011-workflow': workflow,
  '012-imports': imports,
  '013-links': links,
  '014-holidays': holidays,
  '015-online-payments': onlinePayments,
  '016-calendars': calendars,
  '017-closures': closures,
  '018-series-terms': seriesTerms,
  '019-notes-and-proofs': notesAndProofs,
  '020-pauses-and-feeds': pausesAndFeeds,
  '021-ticket-owners': ticketOwners,
  '022-series-days': seriesDays,
  '023-payment-choices': paymentChoices,
  '024-repeats': repeats,
  '025-ledger': ledgerTables,
  '026-ledger-entries': ledgerEntries,
  '026-without-old-books': withoutOldBooks,
  '027-import-rooms': importRooms,
  '028-debtor-numbers': debtorNumbers,
  '029-fees': fees,
  '030-lettings': lettings,
  '031-series-desk': seriesDesk,
  '032-hall-plans': hallPlans,
  '033-questions': questions,
  '034-clubs': clubs,
  '035-seasons': seasons,
  '036-treasury': treasury,
  '037-bank': bank,
  '038-reports-and-dunning': reportsAndDunning,
  '039-season-publication': seasonPublication,
  '040-tickets': tickets,
  '041-reminders-and-tills': remindersAndTills,
  '042-waiting-list': waitingList,
  '043-second-factor': secondFactor,
  '044-charge-calculations': chargeCalculations,
  '045-wish-ranks': wishRanks,
  '046-desk-and-treasury': deskAndTreasury,
  '046-figures-and-sealing': figuresAndSealing,
  '047-till-refunds': tillRefunds,
  '048-collective-runs': collectiveRuns,
  '048-item-words': itemWords,
  '048-without-balance-index': withoutBalanceIndex,
  '051-held-deposits': heldDeposits,
  '052-item-bookings': itemBookings,
};
