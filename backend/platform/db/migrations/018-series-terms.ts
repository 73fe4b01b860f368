export const seriesTerms = ['ALTER TABLE series ADD COLUMN terms TEXT NULL'];
