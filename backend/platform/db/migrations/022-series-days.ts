export const seriesDays = ['ALTER TABLE series ADD COLUMN ruleDays TEXT NULL'];
