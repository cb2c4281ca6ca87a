/**
 * Gives a function that starts `work`. Calls that come while it runs make one more run afterwards,
 * and `isStale` tells the present run of them. So a slow worker is never left with a queue.
 */
export function latest(work: (isStale: () => boolean) => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  async function run(): Promise<void> {
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work(() => isWanted);
      }
    } finally {
      isRunning = false;
    }
  }
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}
