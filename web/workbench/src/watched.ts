/** A value that tells its watchers when it is set. */
export class Watched<T> {
  private readonly watchers = new Set<(value: T) => void>();

  constructor(private held: T) {}

  get value(): T {
    return this.held;
  }

  set(value: T): void {
    this.held = value;
    for (const watcher of this.watchers) watcher(value);
  }

  /** Calls it now, and at every change until the signal is aborted. */
  watch(watcher: (value: T) => void, until?: AbortSignal): void {
    this.watchers.add(watcher);
    until?.addEventListener("abort", () => this.watchers.delete(watcher));
    watcher(this.held);
  }
}
