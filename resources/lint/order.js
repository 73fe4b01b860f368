/**
 * The order of the code. A file imports only from its own folder and from what is listed before it, types included.
 * A new folder takes its place here, after everything that it needs. `*` stands for the files that lie beside the folders.
 */

const modules = ['platform', 'people', 'offers', 'accounting', 'booking', 'office'];

export const order = {
  backend: [...modules, '*', 'cli'],
  'backend/platform': `package-info.ts startup-error.ts db * reading system jobs network history limits repeats http mail links
    files server`,
  'backend/people': `instance tenants users groups roles members customers auth second-factor api-tokens sso accounts
    administration`,
  'backend/offers': `stamp.ts fee-tables.ts reserved-hours.ts question-tables.ts holidays bookables fees questions occupancy events
    catalogue`,
  'backend/accounting': `ledger bank-accounts documents online-payments open-items posting payments handovers sepa
    bank-statements invoicing dunning`,
  'backend/booking': `waiting-tables.ts records tickets door billing coupons sums search workflow basket.ts prices.ts
    fee-presenter.ts letting-tables.ts held-options.ts
    presenter.ts lockers online-payments waiting-list self-service lettings series answers bookings series-desk
    waiting-desk fees effects board checkout reminders box-office`,
  'backend/office': `audit live outbox files setup dashboard exports fee-changes imported-records.ts lockers tenants
    bookables events closures plan-views calendar calendar-feeds hall-plans free-times caretaker messages seasons
    season-publication customers clubs season-applications imports holidays dependents privacy reports`,

  'common/api': ['schema.ts', 'endpoint.ts', ...modules, 'index.ts'],
  'test/api': modules,

  'desktop/renderer/features': [...modules, 'index.ts'],
  'desktop/renderer/features/platform': 'files handbook mail outbox',
  'desktop/renderer/features/people': `sso second-factor auth instance tenants users groups roles members api-tokens
    customers`,
  'desktop/renderer/features/offers': 'holidays fees questions bookables events',
  'desktop/renderer/features/accounting':
    'documents ledger open-items accounts treasury handovers bank-statements sepa dunning',
  'desktop/renderer/features/booking': `coupons lockers online-payments bookings tickets answers requests series lettings
    waiting-list workflow box-office`,
  'desktop/renderer/features/office': `audit live setup dashboard fee-changes imports caretaker messages closures
    calendar-feeds calendar free-times exports print clubs seasons season-publication privacy reports`,

  'portal/features': `auth second-factor accounts offers orders tickets fees map availability events series catalogue checkout online-payments
    lettings self-service clubs seasons waiting-list`,
};
