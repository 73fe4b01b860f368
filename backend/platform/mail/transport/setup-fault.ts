/** A failure that every mail through the account would meet until someone mends its settings or its server. */
export class SetupFault extends Error {}
