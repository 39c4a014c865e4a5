// Translates runs of Thumb code to WebAssembly, which makes rp2040js many times faster.
// The chip's registers, RAM and flash move into the memory that the runs share.

import { cached, LINE_BITS, READ_LINE, SETS } from "./cache.js";
import { FLASH, RAM } from "./chip.js";
import { FLASH_BYTES, instruction, RAM_BYTES } from "./thumb.js";
import { BYTE, compile, HALF, SIGNED_BYTE, SIGNED_HALF, WORD } from "./wasm.js";

const LONGEST_RUN = 48;
const SLICE_CYCLES = 1000; // the longest that an interrupt waits for translated code
const MOST_RUNS = 1 << 16;

const [RAM_AT, FLASH_AT, RUNS_AT, END] = [0x10000, 0x100000, 0x300000, 0x900000];
const ARRAYS = {
  R: { ...WORD, address: 0 },
  F: { ...WORD, address: 64 },
  misses: { ...WORD, address: 96 },
  lacking: { ...WORD, address: 100 },
  newer: { ...WORD, address: 0x1000 },
  older: { ...WORD, address: 0x1000 + 4 * SETS },
  runs: { ...WORD, address: RUNS_AT }, // by `slot`: a run's place in the table, or 0
};
for (const [ending, kind] of Object.entries({ 32: WORD, 16: HALF, S16: SIGNED_HALF, 8: BYTE, S8: SIGNED_BYTE })) {
  ARRAYS[`ram${ending}`] = { ...kind, address: RAM_AT };
  ARRAYS[`flash${ending}`] = { ...kind, address: FLASH_AT };
}

// An index for each place that holds code: the boot ROM, a megabyte of flash, and RAM.
const SLOT = "(b>>>28<<19)+((b&1048575)>>1)";
// Goes from run to run for `a` cycles. A run that has been overwritten returns 0.
const DISPATCH = `loop{
  b=R[15];b=${SLOT};v=runs[b];
  if(v)v=table(0,0,v);
  lacking[0]=!v;
  if(!v){runs[b]=0;return ~c;}
  if(v<0)return v-c;
  c=c+v;
  if(c>=u a)return c;
}`;

export class Translator {
  #table = new WebAssembly.Table({ element: "anyfunc", initial: MOST_RUNS });
  #count = 0;

  constructor(mcu) {
    this.mcu = mcu;
    const memory = new WebAssembly.Memory({ initial: END >> 16 });
    const { buffer } = memory;
    this.words = new Int32Array(buffer);
    this.flags = new Int32Array(buffer, ARRAYS.F.address, 6);
    this.#moveInto(buffer);
    this.flushCache();

    const build = (source, imports = {}) => compile([source], ARRAYS, { memory, ...imports })[0];
    // Runs call JavaScript only through these, because each module's own bridge is slow to make.
    const bridge = (call) => build("return call(a,b);", { call });
    const readLine = build(READ_LINE);
    const readSio = bridge((offset) => mcu.sio.readUint32(offset));
    const writeSio = bridge((offset, value) => mcu.sio.writeUint32(offset, value >>> 0));
    this.compile = (sources) => compile(sources, ARRAYS, { memory, readLine, readSio, writeSio });
    this.dispatch = build(DISPATCH, { table: this.#table });
    this.register = build(`runs[${SLOT}]=a;`);

    for (const name of ["readUint8", "readUint16", "readUint32"]) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        if (address >= FLASH && address < FLASH + FLASH_BYTES) readLine((address - FLASH) >> LINE_BITS, 0);
        return read(address);
      };
    }
  }

  /** Gives the cycles spent, or their complement if the next step is the interpreter's. */
  run(cycles = SLICE_CYCLES) {
    const { flags } = this;
    const { core } = this.mcu;
    flags[0] = -core.N;
    flags[1] = +!core.Z;
    flags[2] = +core.C;
    flags[3] = +core.V;
    flags[4] = +core.PM;
    flags[5] = core.pendingInterrupts & core.enabledInterrupts || core.pendingPendSV || core.pendingSystick;
    const spent = this.dispatch(cycles, 0);
    core.N = flags[0] < 0;
    core.Z = flags[1] === 0;
    core.C = flags[2] === 1;
    core.V = flags[3] === 1;
    core.PM = flags[4] === 1;
    return spent;
  }

  /** Whether `run` last stopped at code that has not been translated. */
  lacksRun() {
    return this.#take(ARRAYS.lacking) === 1;
  }

  takeMisses() {
    return this.#take(ARRAYS.misses);
  }

  flushCache() {
    const first = ARRAYS.newer.address / 4;
    this.words.fill(-1, first, first + 2 * SETS);
  }

  /** Makes [address, source] pairs the runs that start there. Many at once is much quicker. */
  install(runs) {
    if (this.#count + runs.length >= MOST_RUNS) {
      this.words.fill(0, RUNS_AT / 4);
      this.#count = 0;
    }
    this.compile(runs.map(([, source]) => source)).forEach((run, index) => {
      this.#table.set(++this.#count, run);
      this.register(this.#count, runs[index][0]);
    });
  }

  /** The source of the run that starts here. A guarded one checks that its code is still there. */
  translate(start, guarded = false, longest = LONGEST_RUN) {
    let [pc, spent, code, guard, fetched] = [start, 0, "", "", -1];
    for (let count = 0; ; count++) {
      const op = this.#halfAt(pc);
      const step = count < longest && instruction(pc, op, this.#halfAt(pc + 2), spent);
      if (guarded) guard += `if(ram16[${(pc - RAM) >> 1}]!=${op})return 0;`;
      if (!step) {
        code += `R[15]=${pc};return ${count < longest ? "~" : ""}(${spent}+c);`;
        break;
      }
      for (let at = pc; at < pc + (op >> 11 === 0b11110 ? 4 : 2) && at >= FLASH && at < RAM; at += 2) {
        if (at >> LINE_BITS !== fetched) code += cached(at - FLASH);
        fetched = at >> LINE_BITS;
      }
      code += step.code;
      if (step.ends) break;
      spent += step.cycles;
      pc = step.next;
    }
    return guard + code;
  }

  #halfAt(address) {
    const inFlash = address >= FLASH && address < RAM;
    return inFlash ? this.mcu.flash16[(address - FLASH) >> 1] : this.mcu.readUint16(address);
  }

  #take({ address }) {
    const value = this.words[address >> 2];
    this.words[address >> 2] = 0;
    return value;
  }

  #moveInto(buffer) {
    const { mcu } = this;
    const moved = (old, view) => {
      view.set(old.subarray(0, view.length));
      return view;
    };
    mcu.core.registers = moved(mcu.core.registers, new Uint32Array(buffer, ARRAYS.R.address, 16));
    mcu.sram = moved(mcu.sram, new Uint8Array(buffer, RAM_AT, RAM_BYTES));
    mcu.sramView = new DataView(buffer, RAM_AT, RAM_BYTES);
    mcu.flash = moved(mcu.flash, new Uint8Array(buffer, FLASH_AT, FLASH_BYTES));
    mcu.flash16 = new Uint16Array(buffer, FLASH_AT, FLASH_BYTES / 2);
    mcu.flashView = new DataView(buffer, FLASH_AT, FLASH_BYTES);
  }
}
