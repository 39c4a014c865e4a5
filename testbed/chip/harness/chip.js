// An RP2040 from reset, with what rp2040js leaves out: writable flash, PIO on the clock, noise.

import { RP2040, USBCDC } from "rp2040js";
import { translator } from "./translate.js";

const CYCLE_NANOS = 8;
const FLASH = 0x10000000;
const RAM = 0x20000000;
const HOT = 30; // visits before code is worth translating
const SLICE_CYCLES = 1000; // the longest that an interrupt waits for translated code
const START_UP_NANOS = 3e6; // by now the runtime has copied its own code to RAM
// Typical times from the W25Q16's data sheet.
const ERASE_NANOS_A_SECTOR = 45e6;
const PROGRAM_NANOS_A_PAGE = 0.4e6;

export class Chip {
  /** `uptime` presets the microsecond timer. `watchdog` is its registers, which survive a reset. */
  constructor({ bootrom, flash, seed, uptime, watchdog, translated }) {
    const mcu = (this.mcu = new RP2040());
    this.clock = mcu.clock;
    this.stop = null; // why the processor may go no further
    this.interrupted = false; // asks run() to return early
    this.busyNanos = 0;
    this.flashWrites = [];
    mcu.loadBootrom(bootrom);
    mcu.flash.set(flash);
    mcu.core.PC = FLASH;
    mcu.onBreak = () => (this.stop = `fault at 0x${mcu.core.PC.toString(16)}`);
    const ignore = () => {};
    const info = (_, message) => (mcu.core.eventRegistered ||= message === "SEV");
    mcu.logger = { debug: ignore, info, warn: ignore, error: ignore };

    this.watchdog = mcu.peripherals[0x40058];
    Object.assign(this.watchdog, watchdog);
    this.watchdog.onWatchdogTrigger = () => {
      this.watchdog.alarm.enable = false; // or it fires for ever at this instant
      this.stop = "reset";
    };
    this.serial = new USBCDC(mcu.usbCtrl);
    this.#addNoise(seed);
    this.#presetTimer(uptime);
    mcu.pio.forEach((pio) => this.#clockPio(pio));

    this.translated = translated;
    this.translator = translator(mcu);
    this.runs = new Array(1 << 20).fill(null);
    this.visits = new Uint8Array(1 << 20);
    this.fixedRam = null;
    this.clock.createAlarm(() => (this.fixedRam = mcu.sram.slice())).schedule(START_UP_NANOS);
    this.#replaceFlashRoutines();
  }

  run(untilNanos) {
    const { clock, runs } = this;
    const { flagsToCore, flagsFromCore } = this.translator;
    const { core } = this.mcu;
    const registers = new Int32Array(core.registers.buffer);
    while (clock.nanos < untilNanos && !this.stop && !this.interrupted) {
      if (core.waiting) {
        const left = untilNanos - clock.nanos;
        clock.tick(clock.nextAlarm ? Math.min(left, clock.nanosToNextAlarm) : left);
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
      if (interpret) {
        clock.tick(cycles * CYCLE_NANOS); // the peripherals catch up before they are touched
        this.busyNanos += cycles * CYCLE_NANOS;
        cycles = core.executeInstruction();
      }
      clock.tick(cycles * CYCLE_NANOS);
      this.busyNanos += cycles * CYCLE_NANOS;
    }
    this.interrupted = false;
  }

  #visit(pc) {
    const index = slot(pc);
    if (!this.translated || !this.fixedRam || ++this.visits[index] < HOT) return null;
    // Native code on the heap comes and goes. The runtime's own code in RAM stays put.
    const [from, to] = [pc - RAM, pc - RAM + 16];
    const moves = pc >= RAM && Buffer.compare(this.fixedRam.subarray(from, to), this.mcu.sram.subarray(from, to));
    return (this.runs[index] = this.translator.translate(pc, Boolean(moves)));
  }

  /** rp2040js has no flash chip, so the boot ROM's routines are done here, in the time they take. */
  #replaceFlashRoutines() {
    const { mcu } = this;
    const { core, flash, sram } = mcu;
    const busy = (nanos) => {
      this.flashWrites.push(this.clock.nanos);
      return nanos / CYCLE_NANOS;
    };
    const routines = {
      RE: (at, count) => {
        flash.fill(0xff, at, at + count);
        return busy((count / 4096) * ERASE_NANOS_A_SECTOR);
      },
      RP: (at, from, count) => {
        for (let index = 0; index < count; index++) flash[at + index] &= sram[from - RAM + index];
        return busy((count / 256) * PROGRAM_NANOS_A_PAGE);
      },
      UB: () => {
        this.stop = "bootloader";
        return SLICE_CYCLES;
      },
      EX: () => 1,
      FC: () => 1,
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

  /** Steps each state machine at its own clock rate, whether or not the processor sleeps. */
  #clockPio(pio) {
    const alarms = pio.machines.map((machine) => {
      const alarm = this.clock.createAlarm(() => {
        alarm.scheduled = false;
        if (!machine.enabled) return;
        const before = machine.cycles;
        machine.step();
        pio.checkChangedPins();
        const divider = machine.clockDivInt + machine.clockDivFrac / 256;
        const cycles = machine.waiting ? 64 : machine.cycles - before;
        alarm.schedule(cycles * divider * CYCLE_NANOS);
      });
      return alarm;
    });
    pio.run = () => {
      pio.stopped = true; // so that rp2040js calls this at each write of the control register
      alarms.filter((alarm) => !alarm.scheduled).forEach((alarm) => alarm.schedule(0));
    };
  }

  /** The ring oscillator's random bit, from a seeded generator. */
  #addNoise(seed) {
    const oscillator = this.mcu.peripherals[0x40060];
    oscillator.readUint32 = (offset) => {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      return offset === 0x1c ? seed >>> 31 : 0xffffffff;
    };
  }

  /** A double cannot count days in nanoseconds, so the timer's high word is added on reading. */
  #presetTimer(uptime) {
    const timer = this.mcu.peripherals[0x40054];
    const read = timer.readUint32.bind(timer);
    const high = Math.floor(uptime / 2 ** 32);
    timer.readUint32 = (offset) => read(offset) + (offset === 0x08 || offset === 0x24 ? high : 0);
    this.clock.nanosCounter = (uptime % 2 ** 32) * 1000;
  }
}

/** An index for each place that holds code: the boot ROM, 1 MB of flash, and RAM. */
function slot(pc) {
  return (pc >= RAM ? 0xa0000 : pc >= FLASH ? 0x2000 : 0) + ((pc & 0xfffff) >> 1);
}
