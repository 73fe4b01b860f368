import { compactVatId, type EInvoiceFormat, type EInvoiceGap } from '#common/domain/e-invoice.ts';
import { isIban } from '#common/domain/iban.ts';
import { isWholeAddress } from '#common/domain/tenant-address.ts';
import { openCentsOf, type Draft, type Letter } from '../letter.ts';
import { findCountry } from './country.ts';

export const chooseFormat = ({ recipient }: Draft): EInvoiceFormat => (recipient.leitwegId ? 'xrechnung' : 'zugferd');

/** The letter is issued all the same. XRechnung asks for more than the European standard does. */
export function listGaps(letter: Letter): EInvoiceGap[] {
  const { issuer, recipient, lines, dueDate } = letter;
  const isXRechnung = chooseFormat(letter) === 'xrechnung';
  const isMissing: Record<EInvoiceGap, boolean> = {
    issuerAddress: !issuer.address || !isWholeAddress(issuer.address),
    issuerPhone: isXRechnung && issuer.phone.replace(/\D/g, '').length < 3,
    taxNumber: !issuer.taxNumber && !compactVatId(issuer.vatId),
    zeroRateReason: lines.some(({ zeroRate, grossCents }) => zeroRate?.reason === '' && grossCents !== 0),
    iban: isXRechnung && dueDate !== null && openCentsOf(letter) > 0 && !isIban(issuer.iban),
    recipientAddress: isXRechnung && !(recipient.zipCode && recipient.location),
    recipientCountry: findCountry(recipient) === null,
  };
  return (Object.keys(isMissing) as EInvoiceGap[]).filter((gap) => isMissing[gap]);
}
