/** A failure that is no bug of ours. Its message is shown as it is, so it names the cause and the cure. */
export class UserError extends Error {}

/** The command line itself is wrong. */
export class UsageError extends UserError {}
