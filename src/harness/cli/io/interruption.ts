const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** npm passes on a Ctrl-C that the terminal has delivered already. */
const ECHO_MS = 1000;

/** Aborts on the first Ctrl-C or SIGTERM, so that a run can stop and report what it has. A later one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (): void => {
    controller.abort();
    setTimeout(stopListening, ECHO_MS).unref();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return controller.signal;
}
