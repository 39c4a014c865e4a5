// For the benchmark. It runs before clock.js, and so keeps hold of the real clock.
(() => {
  const SETTLE_MS = 3; // the firmware's debouncing
  const now = performance.now.bind(performance);
  const later = window.setTimeout.bind(window);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  const page = /** @type {any} */ (window);
  let drawn = new Map();

  const draw = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...picture) {
    draw.apply(this, picture);
    drawn.set(this.canvas, now());
  };

  /** Gives the time from the next touch's event to its canvas, and to the frame that shows it. */
  page.timeNext = (type) => {
    page.timed = new Promise((done) => {
      const touched = (event) => {
        const start = stamp.call(event);
        drawn = new Map();
        later(() => {
          page.runFor(SETTLE_MS);
          const canvas = now() - start;
          if (!drawn.has(event.target)) return done(null);
          requestAnimationFrame(() => done({ canvas, frame: now() - start }));
        }, SETTLE_MS);
      };
      addEventListener(type, touched, { once: true, capture: true });
    });
  };

  new MutationObserver(() => (page.lobbyAt ??= now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-phase"],
  });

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
