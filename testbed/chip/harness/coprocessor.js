// The RP2350's GPIO coprocessor, for pins 0 to 31. The SDK drives its pins through it, and
// rp2350js decodes its instructions otherwise than the data sheet does.

import { conditionPassed } from "rp2350js";

const REGISTERS = { 0: 0x10, 4: 0x30, 8: 0x04 }; // the SIO block's OUT, OE and IN, by CRm
const [PUT, XOR, SET, CLEAR] = [0x00, 0x18, 0x08, 0x10]; // offsets from OUT and OE
const DEAF = { readUint32: () => 0, writeUint32: () => {} };

/** Whether these halves are an MCR, MRC, MCRR or MRRC for coprocessor 0. */
export function isGpioInstruction(first, second) {
  const single = first >> 8 === 0xee && second & 0x10;
  return (single || first >> 5 === 0xec40 >> 5) && !(second & 0xf00);
}

/** The emulator steps over the instruction with no effect, and the right effect follows. */
export function runGpioInstruction(mcu, core, first, second) {
  const { regs } = core;
  const { sio } = mcu;
  const pair = first >> 8 === 0xec;
  const [low, high] = [second >> 12, first & 15];
  const [value, other] = [regs.r[low], regs.r[high]];
  const passed = !regs.itState || conditionPassed(regs, regs.itState >> 4);
  mcu.sio = DEAF;
  const cycles = core.executeInstruction();
  mcu.sio = sio;
  const register = REGISTERS[second & 15];
  const operation = pair ? (second >> 4) & 15 : (first >> 5) & 7;
  if (passed && first & 0x10) {
    regs.r[low] = register ? sio.readUint32(register, 0) : 0;
    if (pair) regs.r[high] = 0;
  } else if (passed && register) {
    const write = (how, bits) => sio.writeUint32(register + how, bits, 0);
    const how = [PUT, XOR, SET, CLEAR][operation & 3];
    if (operation < 4) write(how, value);
    else if (operation >= 8) throw new Error("the GPIO coprocessor's indexed writes are not modelled");
    else if (operation === 4) write(other & 1 ? SET : CLEAR, 1 << value);
    else if (!pair || other & 1) write(how, 1 << value);
  }
  return cycles;
}
