import type { TenantSettings } from '../api/people/tenants.ts';
import { emptyMailAccount } from './mail-account.ts';
import { paymentProviderLabels } from './payment-methods.ts';

const onlinePayment = {
  type: 'payment',
  active: false,
  paymentMerchantId: '',
  paymentProjectId: '',
  paymentSecret: '',
  paymentMode: 'test',
  paymentPurposeSuffix: '',
} as const;

export const defaultTenantSettings: TenantSettings = {
  capabilities: [],
  bookableDetailLink: '',
  eventDetailLink: '',
  maxBookingAdvanceInMonths: null,
  maxBookingDays: null,
  maxTicketsPerOrder: null,
  enablePublicStatusView: true,
  defaultEventCreationMode: 'detailed',
  retentionMonths: null,
  useInstanceMail: true,
  genericMailTemplate: '',
  ...emptyMailAccount,
  receiptTemplate: '',
  receiptNumberPrefix: '',
  invoiceTemplate: '',
  invoiceNumberPrefix: '',
  cancellationNumberPrefix: '',
  taxNumber: '',
  vatId: '',
  taxExemptionText: '',
  logoUrl: '',
  paymentPurposeSuffix: '',
  applications: [
    {
      id: 'invoice',
      type: 'payment',
      title: paymentProviderLabels.invoice,
      active: false,
      bank: '',
      iban: '',
      bic: '',
      accountHolder: '',
      daysUntilPaymentDue: null,
    },
    { id: 'giroCockpit', title: paymentProviderLabels.giroCockpit, ...onlinePayment },
    { id: 'pmPayment', title: paymentProviderLabels.pmPayment, ...onlinePayment },
    { id: 'onSite', type: 'payment', title: paymentProviderLabels.onSite, active: false },
    {
      id: 'pareva',
      type: 'locker',
      title: 'Pareva',
      active: false,
      serverUrl: '',
      lockerId: '',
      user: '',
      password: '',
    },
  ],
};
