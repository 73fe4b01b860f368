export const chargeCalculations = [`ALTER TABLE charges ADD COLUMN calculation TEXT NULL`];
