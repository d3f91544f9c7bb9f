/** Returns a function that starts the jobs that are new in a list, and calls off those that are no longer in it. */
export function jobList<Job>(idOf: (job: Job) => unknown, run: (job: Job, signal: AbortSignal) => Promise<unknown>) {
  const underWay = new Map<unknown, AbortController>();
  return (jobs: Job[]) => {
    for (const [id, stop] of underWay) {
      if (jobs.some((job) => idOf(job) === id)) continue;
      stop.abort();
      underWay.delete(id);
    }
    for (const job of jobs.filter((each) => !underWay.has(idOf(each)))) {
      const stop = new AbortController();
      underWay.set(idOf(job), stop);
      void run(job, stop.signal);
    }
  };
}
