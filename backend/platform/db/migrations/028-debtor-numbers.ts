export const debtorNumbers = [
  `ALTER TABLE customers
    ADD COLUMN debtorNumber VARCHAR(40) NOT NULL DEFAULT '',
    ADD INDEX byDebtorNumber (tenantId, debtorNumber)`,
];
