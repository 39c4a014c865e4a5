// Web Serial, for the teacher's page and the flashing page. It only carries bytes: the protocol
// is Python's, in pondside/device/async_client.py.

const WRITE_PATIENCE_MS = 3000;

export const NO_SERIAL =
  "This browser cannot reach a board over USB. Chrome and Edge on a computer can, " +
  "on an https or localhost address.";

export function hasSerial() {
  return Boolean(navigator.serial);
}

/**
 * Shows the browser's own chooser. Call it from a click.
 * @param {SerialPortFilter[]} filters
 * @returns {Promise<SerialPort | null>} null if nothing was chosen
 */
export async function askForPort(filters) {
  try {
    return await navigator.serial.requestPort({ filters });
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return null;
    throw error;
  }
}

/** @returns {Promise<SerialPort[]>} those that were chosen earlier, and are plugged in now */
export async function knownPorts() {
  return hasSerial() ? navigator.serial.getPorts() : [];
}

/** @param {() => void} changed called when a chosen port is plugged in or pulled */
export function onPortsChanged(changed) {
  if (!hasSerial()) return;
  navigator.serial.addEventListener("connect", changed);
  navigator.serial.addEventListener("disconnect", changed);
}

/**
 * @template Value
 * @param {Promise<Value>} promise
 * @param {number} ms
 * @returns {Promise<Value | null>} null if the time ran out
 */
async function within(promise, ms) {
  let timer = 0;
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, ms, null);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** One port. Once its cable is pulled, `read` and `write` reject. */
export class SerialLine {
  #port;
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;
  /** @type {WritableStreamDefaultWriter<Uint8Array> | undefined} */
  #writer;
  /** @type {Promise<ReadableStreamReadResult<Uint8Array>> | undefined} */
  #reading;

  /** @param {SerialPort} port */
  constructor(port) {
    this.#port = port;
  }

  async open() {
    await this.#port.open({ baudRate: 115200, bufferSize: 65536 });
    this.#reader = this.#port.readable?.getReader();
    this.#writer = this.#port.writable?.getWriter();
    try {
      // The board sends nothing until the host raises DTR.
      await this.#port.setSignals({ dataTerminalReady: true });
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /**
   * The next bytes, or none if none come in time.
   * @param {number} ms
   */
  async read(ms) {
    if (!this.#reader) throw new Error("The port is closed.");
    // A read cannot be called off, so one that runs out of time is left for the next call.
    this.#reading ??= this.#reader.read();
    const chunk = await within(this.#reading, ms);
    if (!chunk) return new Uint8Array();
    this.#reading = undefined;
    if (chunk.done) throw new Error("The port is closed.");
    return chunk.value;
  }

  /** @param {Iterable<number>} bytes such as Python's */
  async write(bytes) {
    if (!this.#writer) throw new Error("The port is closed.");
    const outcome = await within(this.#writer.write(Uint8Array.from(bytes)), WRITE_PATIENCE_MS);
    if (outcome === null) throw new Error("The board takes no bytes.");
  }

  /** Never rejects: a port whose cable was pulled is as closed as it can be. */
  async close() {
    const [reader, writer] = [this.#reader, this.#writer];
    this.#reader = this.#writer = this.#reading = undefined;
    await Promise.allSettled([reader?.cancel(), writer?.abort()]);
    reader?.releaseLock();
    writer?.releaseLock();
    await Promise.allSettled([this.#port.close()]);
  }
}
