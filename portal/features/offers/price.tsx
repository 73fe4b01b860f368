import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { FIXED_PRICE_LABEL, FREE_LABEL, priceLabel, type PriceLabel } from '#common/domain/price-labels.ts';

export function Price({ label: { price, unit, isFixed } }: { label: PriceLabel }): ReactNode {
  return (
    <span className="price">
      <strong>{price}</strong> {unit && <span className="muted small">{unit}</span>}
      {isFixed && <span className="badge">{FIXED_PRICE_LABEL}</span>}
    </span>
  );
}

export function OfferPrice({ offer }: { offer: Offer }): ReactNode {
  const label = priceLabel(offer);
  const isWaived = offer.isFreeForViewer && label.price !== FREE_LABEL;
  return <Price label={isWaived ? { price: 'Für Sie kostenfrei', unit: '', isFixed: false, tax: '' } : label} />;
}
