// @ts-check
// anywidget calls AbortSignal.any for each view, and Safari has it only from 17.4, Firefox from 124.

AbortSignal.any ??= (/** @type {Iterable<AbortSignal>} */ signals) => {
  const all = [...signals];
  const first = new AbortController();
  const ended = all.find((signal) => signal.aborted);
  if (ended) first.abort(ended.reason);
  for (const signal of all) {
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
};
