import { ID, PK } from './sql.ts';

const CUSTOMER_HISTORY = `SELECT 1 FROM history
  WHERE history.tenantId = customers.tenantId AND subject = 'customer'
    AND subjectId = CONCAT('K-', LPAD(customers.pk, GREATEST(5, LENGTH(customers.pk)), '0')) COLLATE utf8mb4_bin
    AND action IN ('customer.created', 'customer.updated', 'customer.merged')`;

export const notesAndProofs = [
  `ALTER TABLE bookings
    ADD COLUMN internalNote VARCHAR(2000) NOT NULL DEFAULT '',
    ADD COLUMN isUnproved BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN isProved BOOLEAN NOT NULL DEFAULT FALSE,
    ADD INDEX byOwner (ownerPk, timeCreated)`,
  `ALTER TABLE customers
    ADD COLUMN internalNote VARCHAR(2000) NOT NULL DEFAULT '',
    ADD COLUMN isMaintained BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN hasBillingAddress BOOLEAN NOT NULL DEFAULT FALSE`,
  // One address can book for several customers, but makes only one for each company that it names.
  `ALTER TABLE customer_keys
    ADD COLUMN companyKey ${ID} NULL,
    DROP PRIMARY KEY,
    ADD COLUMN ${PK},
    ADD UNIQUE byLookup (tenantId, lookupKey, companyKey)`,
  // Only the history knows which customers staff have saved, and which addresses they have typed.
  `UPDATE customers SET isMaintained = TRUE WHERE billing <> 'onRelease' OR EXISTS (${CUSTOMER_HISTORY})`,
  `UPDATE customers SET hasBillingAddress = TRUE
    WHERE street <> '' AND zipCode <> '' AND location <> '' AND (billing = 'collective' OR EXISTS (${CUSTOMER_HISTORY}
      AND (action = 'customer.created' OR details REGEXP '"(Straße und Hausnummer|Postleitzahl|Ort)"')))`,
  // These were entered by clerks whose accounts have been deleted, and are not a guest's.
  `UPDATE bookings SET isProved = TRUE WHERE ownerPk IS NULL AND assignedUserPk IS NULL AND EXISTS (
    SELECT 1 FROM history WHERE history.tenantId = bookings.tenantId AND subject = 'booking'
      AND subjectId = bookings.id AND action = 'booking.created' AND actorRole = 'staff')`,
];
