import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const coupons = [
  createTable(
    'coupons',
    `
    ${PK},
    ${TENANT},
    id VARCHAR(50) NOT NULL,
    lookupKey VARCHAR(150) ${BINARY} NOT NULL,
    description VARCHAR(500) NOT NULL,
    type ENUM('percentage', 'fixed') NOT NULL,
    discountHundredths BIGINT NOT NULL,
    maxAmount INT NOT NULL,
    validFrom BIGINT NULL,
    validTo BIGINT NULL,
    ownerPk BIGINT NULL,
    lockCount BIGINT NOT NULL DEFAULT 0,
    version INT NOT NULL,
    UNIQUE byCode (tenantId, lookupKey),
    FOREIGN KEY (ownerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'coupon_uses',
    `
    bookingPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    couponPk BIGINT NOT NULL,
    useKey ${ID} NOT NULL,
    INDEX byCoupon (couponPk, tenantId, useKey),
    FOREIGN KEY (couponPk) REFERENCES coupons (pk) ON DELETE CASCADE,
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
