export const heldDeposits = ['ALTER TABLE charge_sources ADD INDEX byDeposit (tenantId, depositCents)'];
