export const notesAndProofs = [
  `ALTER TABLE bookings
    ADD COLUMN internalNote VARCHAR(2000) NOT NULL DEFAULT '',
    ADD COLUMN isUnproved BOOLEAN NOT NULL DEFAULT FALSE,
    ADD INDEX byOwner (ownerPk, timeCreated)`,
  `ALTER TABLE customers ADD COLUMN internalNote VARCHAR(2000) NOT NULL DEFAULT ''`,
];
