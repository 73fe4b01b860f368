export const paymentChoices = [
  `ALTER TABLE online_payments
    MODIFY state ENUM('open', 'done', 'failed', 'uncertain', 'cleared', 'tested') NOT NULL`,
  // These refunds were taken for refused, though the provider had only reported a fault. Staff have to look them up.
  `UPDATE online_payments SET state = 'uncertain'
    WHERE refundOfPk IS NOT NULL AND state = 'failed' AND message REGEXP 'Code (51[0-5][0-9]|9999)'`,
];
