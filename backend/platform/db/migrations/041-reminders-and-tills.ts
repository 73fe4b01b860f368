import { BINARY, createTable, ID, OF_TENANT, PK, TENANT } from './sql.ts';

export const remindersAndTills = [
  createTable(
    'date_reminders',
    `
    bookingPk BIGINT NOT NULL PRIMARY KEY,
    ${TENANT},
    remindedBegin BIGINT NOT NULL,
    CONSTRAINT date_reminders_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
  // The event and the customer have no foreign key here: a till is kept when they are deleted.
  createTable(
    'tills',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    eventId ${ID} NOT NULL,
    eventName VARCHAR(200) NOT NULL,
    sellerPk BIGINT NULL,
    openFor BIGINT NULL,
    customerPk BIGINT NOT NULL,
    cashReference VARCHAR(40) ${BINARY} NULL,
    timeOpened BIGINT NOT NULL,
    closing MEDIUMTEXT NULL,
    lockCount BIGINT NOT NULL DEFAULT 0,
    UNIQUE byId (tenantId, id),
    UNIQUE byOpen (tenantId, eventId, openFor),
    CONSTRAINT tills_seller FOREIGN KEY (sellerPk) REFERENCES users (pk) ON DELETE SET NULL,
    ${OF_TENANT}`,
  ),
  createTable(
    'till_sales',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    tillPk BIGINT NOT NULL,
    bookingPk BIGINT NOT NULL,
    paymentPk BIGINT NULL,
    method ENUM('CASH', 'CARD') NOT NULL,
    items TEXT NOT NULL,
    isReservation BOOLEAN NOT NULL,
    isTakenBack BOOLEAN NOT NULL,
    time BIGINT NOT NULL,
    UNIQUE byId (id),
    CONSTRAINT till_sales_till FOREIGN KEY (tillPk) REFERENCES tills (pk) ON DELETE CASCADE,
    CONSTRAINT till_sales_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
  'ALTER TABLE source_references ADD COLUMN poolText VARCHAR(250) NULL',
];
