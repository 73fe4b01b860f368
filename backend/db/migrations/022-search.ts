export const search = ['ALTER TABLE series ADD COLUMN ruleDays TEXT NULL'];
