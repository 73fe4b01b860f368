export const paymentChoices: string[] = [];
