// Stands in for navigator.serial. serial_bridge.py carries the bytes.
(() => {
  const POLL_MS = 5;
  const bridge = (...call) => window.serialBridge(...call);
  const rest = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const lost = () => new DOMException("The device has been lost.", "NetworkError");

  class Port extends EventTarget {
    readable = null;
    writable = null;

    constructor(number, info) {
      super();
      this.number = number;
      this.getInfo = () => info;
    }

    async open() {
      if (this.readable) throw new DOMException("The port is already open.", "InvalidStateError");
      const number = this.number;
      if (!(await bridge("open", number))) {
        throw new DOMException("Failed to open serial port.", "NetworkError");
      }
      let cancelled = false;
      this.readable = new ReadableStream({
        async pull(stream) {
          while (!cancelled) {
            const bytes = await bridge("read", number);
            if (cancelled) return;
            if (bytes === null) throw lost();
            if (bytes) return stream.enqueue(Uint8Array.from(bytes, (c) => c.charCodeAt(0)));
            await rest();
          }
        },
        cancel() {
          cancelled = true;
        },
      });
      this.writable = new WritableStream({
        async write(bytes) {
          if (!(await bridge("write", number, String.fromCharCode(...bytes)))) throw lost();
        },
      });
    }

    async setSignals() {}

    async close() {
      if (this.readable?.locked || this.writable?.locked) {
        throw new TypeError("Cannot cancel a locked stream");
      }
      await this.readable?.cancel().catch(() => {});
      this.readable = this.writable = null;
      await bridge("close", this.number);
    }
  }

  const ports = new Map();
  function portOf([number, info]) {
    if (!ports.has(number)) ports.set(number, new Port(number, info));
    return ports.get(number);
  }

  const serial = new EventTarget();
  serial.getPorts = async () => (await bridge("granted")).map(portOf);
  serial.requestPort = async ({ filters = [] } = {}) => {
    if (!navigator.userActivation.isActive) {
      throw new DOMException("Must be handling a user gesture.", "SecurityError");
    }
    const chosen = await bridge("choose", filters);
    if (!chosen) throw new DOMException("No port selected by the user.", "NotFoundError");
    return portOf(chosen);
  };
  Object.defineProperty(navigator, "serial", { value: serial, configurable: true });
})();
