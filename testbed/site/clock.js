// Gives a page a clock that moves only when a test calls runFor(ms).
(() => {
  let now = 0;
  let count = 0;
  const timers = new Map();
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  Object.assign(window, {
    scheduler: window.scheduler && { postTask: (task, { delay }) => setTimeout(task, delay) },
    setTimeout(callback, ms = 0) {
      timers.set(++count, { due: now + Math.max(0, ms), callback });
      return count;
    },
    clearTimeout: (id) => timers.delete(id),
    runFor(ms) {
      const end = now + ms;
      for (;;) {
        const [next] = [...timers].sort(([, a], [, b]) => a.due - b.due);
        if (!next || next[1].due > end) break;
        timers.delete(next[0]);
        now = next[1].due;
        next[1].callback();
      }
      now = end;
    },
  });
})();
