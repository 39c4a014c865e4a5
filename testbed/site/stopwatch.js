// For the benchmark. It runs before clock.js, and so keeps hold of the real clock.
(() => {
  const SETTLE_MS = 3; // the firmware's debouncing
  const now = performance.now.bind(performance);
  const postTask = scheduler.postTask.bind(scheduler);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const page = /** @type {any} */ (window);
  let drawn = new Map();

  const draw = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...picture) {
    draw.apply(this, picture);
    drawn.set(this.canvas, now());
  };

  /** Times the next touch until the page hears it, its canvas is drawn, and a frame shows that. */
  page.timeNext = (type) => {
    page.timed = new Promise((done) => {
      const step = (target, start, heard) => {
        page.runFor(SETTLE_MS);
        const canvas = now() - start;
        if (!drawn.has(target)) return done(null);
        requestAnimationFrame(() => done({ heard, canvas, frame: now() - start }));
      };
      const touched = (event) => {
        const start = stamp.call(event);
        drawn = new Map();
        const heard = now() - start;
        // As the page's own timer would, once the press has been debounced.
        const delay = Math.max(0, Math.ceil(SETTLE_MS - heard));
        postTask(() => step(event.target, start, heard), { delay, priority: "user-blocking" });
      };
      addEventListener(type, touched, { once: true, capture: true });
    });
  };

  new MutationObserver(() => {
    page.lobbyAt ??= now();
    console.log("lobby");
  }).observe(document, { subtree: true, attributeFilter: ["data-phase"] });

  /** What MicroPython still holds after a collection, which it makes once a call has returned. */
  page.pythonBytes = () => {
    for (const code of ["import gc, js; gc.collect()", "js.liveBytes = gc.mem_alloc()"]) {
      const result = page.Module._malloc(12);
      page.Module.ccall(
        "mp_js_do_exec",
        "number",
        ["string", "number", "pointer"],
        [code, code.length, result],
      );
      page.Module._free(result);
    }
    return page.liveBytes;
  };
})();
