import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const onlinePayments = [
  createTable(
    'online_payments',
    `
    ${PK},
    id ${ID} NOT NULL UNIQUE,
    ${TENANT},
    bookingId CHAR(9) ${BINARY} NOT NULL,
    refundOfPk BIGINT NULL,
    provider VARCHAR(20) NOT NULL,
    mode ENUM('test', 'prod', 'demo') NOT NULL,
    cents BIGINT NOT NULL,
    state ENUM('open', 'done', 'failed', 'uncertain', 'cleared') NOT NULL,
    method VARCHAR(20) NULL,
    reference VARCHAR(255) NOT NULL,
    transactionReference VARCHAR(255) NOT NULL,
    url TEXT NOT NULL,
    message VARCHAR(500) NOT NULL,
    timeCreated BIGINT NOT NULL,
    checkAt BIGINT NULL,
    INDEX byCheck (checkAt),
    ${OF_TENANT}`,
  ),
  createTable(
    'online_payment_shares',
    `
    ${TENANT},
    onlinePaymentPk BIGINT NOT NULL,
    bookingPk BIGINT NOT NULL,
    cents BIGINT NOT NULL,
    PRIMARY KEY (onlinePaymentPk, bookingPk),
    FOREIGN KEY (onlinePaymentPk) REFERENCES online_payments (pk) ON DELETE CASCADE,
    FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
];
