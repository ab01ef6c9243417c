/** A mistake in the command line, or a file that cannot be read. The CLI exits 2 on it. */
export class UsageError extends Error {}
