/** Runs an action now or, if it is still running, once more when that is done. It settles when all is done. */
export function coalesced(action: () => Promise<void>): () => Promise<void> {
  let [running, isWanted]: [Promise<void> | undefined, boolean] = [undefined, false];
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await action();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}
