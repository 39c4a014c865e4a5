// An RP2040 from reset, with its flash cache. Hot code is translated, and the rest interpreted.

import { RP2040, USBCDC } from "rp2040js";
import { Cache, CLOCKS_A_MISS } from "./cache.js";
import { Chip, FLASH, RAM } from "./chip.js";
import { translator } from "./translate.js";

const HOT = 30; // visits before code is worth translating
const SLICE_CYCLES = 1000; // the longest that an interrupt waits for translated code
const START_UP_NANOS = 3e6; // by now the runtime has copied its own code to RAM
const FLASH_END = FLASH + 0x1000000;
const RATED_HERTZ = 133e6; // any faster needs 1.15 V

export default class extends Chip {
  constructor(settings) {
    /** @type {any} */
    const mcu = new RP2040();
    mcu.loadBootrom(Uint32Array.from(settings.bootrom));
    const { 0x40058: watchdog, 0x40054: timer, 0x40060: oscillator } = mcu.peripherals;
    super(mcu, USBCDC, { watchdog, timer }, settings);
    mcu.core.PC = FLASH;
    mcu.onBreak = () => (this.stop = `fault at 0x${mcu.core.PC.toString(16)}`);
    mcu.logger.info = (_, message) => (mcu.core.eventRegistered ||= message === "SEV");
    oscillator.readUint32 = (offset) => (offset === 0x1c ? this.noise() >>> 31 : 0xffffffff);
    for (const pio of mcu.pio) {
      this.clockPio(pio, (machine) => {
        const before = machine.cycles;
        machine.step();
        return machine.cycles - before;
      });
    }
    this.#watchVoltage();

    this.cache = new Cache();
    this.flashPort = settings.cache ? mcu.peripherals[0x18000] : { baudr: 0 };
    this.#readThroughCache();
    this.translated = settings.translated;
    this.translator = translator(mcu, this.cache);
    this.runs = new Array(1 << 20).fill(null);
    this.visits = new Uint8Array(1 << 20);
    this.fixedRam = null;
    this.clock.createAlarm(() => (this.fixedRam = mcu.sram.slice())).schedule(START_UP_NANOS);
    this.#replaceRomRoutines();
  }

  get asleep() {
    return this.mcu.core.waiting;
  }

  run(untilNanos) {
    const { clock, runs } = this;
    const { flagsToCore, flagsFromCore } = this.translator;
    const { core } = this.mcu;
    const registers = new Int32Array(core.registers.buffer);
    while (clock.nanos < untilNanos && !this.stop && !this.interrupted) {
      if (core.waiting) {
        this.sleep(untilNanos);
        continue;
      }
      let cycles = 0;
      let interpret = core.interruptsUpdated;
      flagsFromCore();
      while (!interpret && cycles < SLICE_CYCLES) {
        const pc = registers[15] & -2;
        const run = runs[slot(pc)] ?? this.#visit(pc);
        const spent = run === null ? -1 : run();
        if (spent === 0) runs[slot(pc)] = null; // its code has been overwritten
        interpret = spent < 0;
        cycles += interpret ? ~spent : spent;
      }
      flagsToCore();
      this.spend(cycles + this.#stalls()); // the peripherals catch up before they are touched
      if (interpret) this.spend(core.executeInstruction() + this.#stalls());
    }
    this.interrupted = false;
  }

  /** The cycles lost to cache misses since the last call, at the flash clock that is set now. */
  #stalls() {
    const misses = this.cache.misses - this.cacheMisses;
    this.cacheMisses = this.cache.misses;
    return misses * CLOCKS_A_MISS * this.flashPort.baudr;
  }

  #readThroughCache() {
    const { mcu, cache } = this;
    for (const name of ["readUint8", "readUint16", "readUint32"]) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        if (address >= FLASH && address < FLASH_END) cache.read(address - FLASH);
        return read(address);
      };
    }
  }

  #watchVoltage() {
    let millivolts = 1100;
    this.mcu.peripherals[0x40064].writeUint32 = (offset, value) => {
      if (offset === 0) millivolts = value & 1 ? 550 + 50 * ((value >> 4) & 15) : 0;
    };
    this.mcu.addClockListener((hertz) => {
      if (hertz > RATED_HERTZ && millivolts < 1150) this.stop = `${hertz} Hz at ${millivolts} mV`;
    });
  }

  #visit(pc) {
    const index = slot(pc);
    if (!this.translated || !this.fixedRam || ++this.visits[index] < HOT) return null;
    // Native code on the heap comes and goes. The runtime's own code in RAM stays put.
    const [from, to] = [pc - RAM, pc - RAM + 16];
    const moves = pc >= RAM && Buffer.compare(this.fixedRam.subarray(from, to), this.mcu.sram.subarray(from, to));
    return (this.runs[index] = this.translator.translate(pc, Boolean(moves)));
  }

  #replaceRomRoutines() {
    const { mcu } = this;
    const { core } = mcu;
    const routines = {
      ...this.flashRoutines(),
      UB: () => {
        this.stop = "bootloader";
        return SLICE_CYCLES;
      },
      EX: () => 1,
      FC: () => {
        this.cache.flush();
        return 1;
      },
    };
    for (let entry = mcu.readUint16(0x14); mcu.readUint16(entry); entry += 4) {
      const routine = routines[String.fromCharCode(mcu.readUint8(entry), mcu.readUint8(entry + 1))];
      if (!routine) continue;
      this.runs[slot(mcu.readUint16(entry + 2))] = () => {
        core.PC = core.LR & ~1;
        return routine(...core.registers);
      };
    }
  }
}

/** An index for each place that holds code: the boot ROM, 1 MB of flash, and RAM. */
function slot(pc) {
  return (pc >= RAM ? 0xa0000 : pc >= FLASH ? 0x2000 : 0) + ((pc & 0xfffff) >> 1);
}
