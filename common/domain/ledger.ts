export const chargeKindLabels = {
  usage: 'Nutzung',
  extra: 'Zusatzleistung',
  cancellation: 'Stornogebühr',
  deposit: 'Kaution',
  dunning: 'Mahngebühr',
} as const;

export type ChargeKind = keyof typeof chargeKindLabels;

export const chargeKinds = Object.keys(chargeKindLabels) as ChargeKind[];

export const paymentKindLabels = {
  payment: 'Zahlung',
  refund: 'Erstattung',
  transfer: 'Umbuchung',
  writeOff: 'Niederschlagung',
  waiver: 'Erlass',
  release: 'Freigabe der Kaution',
} as const;

export type PaymentKind = keyof typeof paymentKindLabels;

export const paymentKinds = Object.keys(paymentKindLabels) as PaymentKind[];

/** These pass through the town's till or bank account. Only they get a document and stand in the payments export. */
export const cashKinds: readonly PaymentKind[] = ['payment', 'refund'];

/** These settle a charge without any money, so they never become a credit. */
export const reliefKinds: readonly PaymentKind[] = ['writeOff', 'waiver', 'release'];

/** Deposits stand on an account of their own, since they are never income. */
export const DEPOSIT_ACCOUNT = 'Kaution';
