import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatEuros } from '#common/domain/format.ts';
import { FIXED_PRICE_LABEL, FREE_LABEL, priceLabel, type PriceLabel } from '#common/domain/price-labels.ts';

export function Price({ label: { price, unit, isFixed } }: { label: PriceLabel }): ReactNode {
  return (
    <span className="price">
      <strong>{price}</strong> {unit && <span className="muted small">{unit}</span>}
      {isFixed && <span className="badge">{FIXED_PRICE_LABEL}</span>}
    </span>
  );
}

/** The one price for a card: that of the fee schedule which lists the offer, or else its own. */
export function labelOffer(offer: Offer): PriceLabel {
  if (!offer.startingFee) return priceLabel(offer);
  const { eur, unit, isFrom } = offer.startingFee;
  if (eur === 0 && !isFrom) return { price: FREE_LABEL, unit: '', isFixed: false, tax: '' };
  return { price: `${isFrom ? 'ab ' : ''}${formatEuros(eur)}`, unit: unit && `/ ${unit}`, isFixed: false, tax: '' };
}

export function OfferPrice({ offer }: { offer: Offer }): ReactNode {
  const label = labelOffer(offer);
  const isWaived = offer.isFreeForViewer && label.price !== FREE_LABEL;
  return <Price label={isWaived ? { price: 'Für Sie kostenfrei', unit: '', isFixed: false, tax: '' } : label} />;
}
