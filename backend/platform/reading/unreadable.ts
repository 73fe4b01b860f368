/** A file that cannot be read at all. The message is for the user. */
export class UnreadableFile extends Error {}
