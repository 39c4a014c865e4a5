// An RP2350 on its Arm cores, from its boot ROM. It is interpreted, and has no flash cache, so it
// shows that the firmware works there but not how fast.

import { RP2350, USBCDC } from "rp2350js";
import { Chip } from "./chip.js";
import { isGpioInstruction, runGpioInstruction } from "./coprocessor.js";

const SYSTEM_HERTZ = 150e6; // rp2350js does not follow the PLL
const WATCHDOG_HERTZ = 1e6; // and counts twice a tick, which is the RP2040's erratum
const SLICE_CYCLES = 64; // how far the peripherals may lag behind the processor
const INTERRUPT_CYCLES = 12;
const ARM_SECURE = 0x4; // a flag in the boot ROM's table of routines

export default class extends Chip {
  constructor(settings) {
    /** @type {any} */
    const mcu = new RP2350({ coreArch: "arm" });
    const { 0x400b0: timer, 0x400e8: oscillator } = mcu.peripherals;
    super(mcu, USBCDC, { watchdog: mcu.watchdog, timer }, settings);
    mcu.clkSys = SYSTEM_HERTZ;
    mcu.watchdog.timer.frequency = WATCHDOG_HERTZ;
    oscillator.readUint32 = () => this.noise();
    for (const pio of mcu.pio) {
      this.clockPio(pio, (machine) => machine.clockDiv / 256, (machine) => {
        machine.curClockPhase = machine.clockDiv - 256;
        machine.step();
        const cycles = 1 + machine.remainingDelay;
        machine.remainingDelay = 0;
        return cycles;
      });
    }
    this.routines = this.#romRoutines();
  }

  run(untilNanos) {
    const { clock, mcu } = this;
    const [core, other] = mcu.core;
    while (clock.nanos < untilNanos && !this.stop && !this.interrupted) {
      if (!other.waiting) {
        mcu.currentCore = 1; // it only ever waits in the boot ROM
        other.executeInstruction();
        mcu.currentCore = 0;
      } else if (core.waiting) {
        this.sleep(untilNanos);
        continue;
      }
      let cycles = 0;
      while (cycles < SLICE_CYCLES) cycles += this.#step(core);
      this.spend(cycles);
    }
    this.interrupted = false;
  }

  #step(core) {
    const { mcu } = this;
    const { regs } = core;
    const pc = regs.pc & ~1;
    if (core.waiting) return SLICE_CYCLES;
    if (core.interruptsUpdated && core.checkForInterrupts()) return INTERRUPT_CYCLES;
    const routine = pc < mcu.bootromBytes && this.routines.get(pc);
    if (routine) {
      regs.pc = regs.lr & ~1;
      return routine(...regs.r);
    }
    const first = mcu.readUint16(pc);
    if (first >> 10 === 0xec >> 2 && isGpioInstruction(first, mcu.readUint16(pc + 2))) {
      return runGpioInstruction(mcu, core, first, mcu.readUint16(pc + 2));
    }
    return core.executeInstruction();
  }

  /** An entry of the table is a tag, a mask of flags, and an address for each flag. */
  #romRoutines() {
    const { mcu } = this;
    const ours = this.flashRoutines();
    const count = (flags) => flags.toString(2).replaceAll("0", "").length;
    const routines = new Map();
    for (let entry = mcu.readUint16(0x14); mcu.readUint16(entry); ) {
      const routine = ours[String.fromCharCode(mcu.readUint8(entry), mcu.readUint8(entry + 1))];
      const flags = mcu.readUint16(entry + 2);
      const place = entry + 4 + 2 * count(flags & (ARM_SECURE - 1));
      if (routine && flags & ARM_SECURE) routines.set(mcu.readUint16(place) & ~1, routine);
      entry += 4 + 2 * count(flags);
    }
    return routines;
  }
}
