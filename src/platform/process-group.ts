import type { ChildProcess } from 'node:child_process';

const running = new Set<ChildProcess>();

/** Ends a child that was spawned `detached`, and everything that it started. */
export function killGroup(child: ChildProcess): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
}

process.on('exit', () => running.forEach(killGroup));

/** A detached child gets no Ctrl-C from the terminal, so its group is ended when this process exits. */
export function ownGroup<T extends ChildProcess>(child: T): T {
  running.add(child);
  return child;
}
