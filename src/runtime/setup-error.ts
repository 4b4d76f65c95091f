/** A failure that whoever runs the program can put right. Its message is the one line that they are shown. */
export class SetupError extends Error {}
