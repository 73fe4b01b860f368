export const clearedPayments = [
  "ALTER TABLE online_payments MODIFY state ENUM('open', 'done', 'failed', 'uncertain', 'cleared') NOT NULL",
];
