export const wishRanks = ['ALTER TABLE season_wishes ADD COLUMN isRanked TINYINT NOT NULL DEFAULT 1'];
