export const tillRefunds = [
  "UPDATE tills SET closing = JSON_INSERT(closing, '$.sums.refunds', JSON_ARRAY()) WHERE closing IS NOT NULL",
];
