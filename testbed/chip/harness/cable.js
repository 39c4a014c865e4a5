// The computer's end of the USB cable, with what the emulators leave out: frames, a host that
// takes nothing, and suspend. To the chip, a pulled cable is a suspend too.

const [SOF_RD, SIE_STATUS] = [0x48, 0x50];
const SUSPENDED = 1 << 4;
const RESUME = 1 << 11;
const AVAILABLE = 1 << 10;
const SERIAL_IN = 0x90; // endpoint 2's buffer control
const IDLE_BEFORE_SUSPEND_NANOS = 3e6;

export class Cable {
  /** @type {(bytes: Uint8Array) => void} */
  onData = () => {};
  #state = "reading";
  #connected = false;
  #frame = 0;

  constructor(mcu, USBCDC) {
    this.mcu = mcu;
    this.usb = mcu.usbCtrl;
    this.USBCDC = USBCDC;
    const { usb } = this;
    const [read, write] = [usb.readUint32.bind(usb), usb.writeUint32.bind(usb)];
    usb.readUint32 = (offset) => (offset === SOF_RD ? this.#frameNumber() : read(offset));
    usb.writeUint32 = (offset, value) => {
      if (offset === SIE_STATUS) usb.sieStatus &= ~(usb.rawWriteValue & SUSPENDED);
      write(offset, value);
    };
    this.transfer = usb.DPRAMUpdated.bind(usb);
    usb.DPRAMUpdated = (offset, value) => {
      if (offset !== SERIAL_IN || this.#state === "reading") this.transfer(offset, value);
    };
    this.suspend = mcu.clock.createAlarm(() => this.#signal(SUSPENDED));
    this.#enumerate();
  }

  /** Takes from `bytes` what the host can send now. */
  offer(bytes) {
    while (this.#connected && this.#state !== "suspended" && bytes.length && !this.port.txFIFO.full) {
      this.port.sendSerialByte(bytes.shift());
    }
  }

  /** "reading", "deaf" (the port is open, but unread), "suspended", or "replugged". */
  become(state) {
    const wasSuspended = this.#state === "suspended";
    this.#frameNumber();
    if (state !== "replugged") this.#state = state;
    this.suspend.cancel();
    if (state === "suspended") {
      this.suspend.schedule(IDLE_BEFORE_SUSPEND_NANOS);
    } else if (state === "replugged") {
      this.#enumerate();
      const giveAddress = this.usb.onResetReceived;
      this.usb.onResetReceived = () => {
        this.#state = "reading"; // frames begin only after the bus reset
        giveAddress();
      };
      this.usb.resetDevice();
    } else if (wasSuspended) {
      this.#signal(RESUME);
    }
    const waiting = this.mcu.usbDPRAMView.getUint32(SERIAL_IN, true);
    if (state === "reading" && waiting & AVAILABLE) this.transfer(SERIAL_IN, waiting);
  }

  #enumerate() {
    this.#connected = false;
    this.port = new this.USBCDC(this.usb);
    this.port.onDeviceConnected = () => (this.#connected = true);
    this.port.onSerialData = (bytes) => this.onData(bytes);
  }

  #frameNumber() {
    if (this.#state !== "suspended") this.#frame = Math.floor(this.mcu.clock.nanos / 1e6) & 0x7ff;
    return this.#frame;
  }

  #signal(bit) {
    this.usb.sieStatus |= bit;
    this.usb.sieStatusUpdated();
  }
}
