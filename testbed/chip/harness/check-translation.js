// Runs 16-bit opcodes, from several states, translated and interpreted. Prints the differences.

import { RP2040 } from "rp2040js";
import { Translator } from "./translate.js";

const [RAM, FLASH, WINDOW] = [0x20000000, 0x10000000, 2048];
const BATCH = 512; // runs in one module: a process cannot hold a module for each opcode
const EDGES = [0, 1, 4, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff];
const SECOND_HALVES = { 0xf3bf: 0x8f5f, 0xf3ef: 0x8410, 0xf382: 0x8810 };

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0);
const pick = (count) => (random() >>> 8) % count;
const VALUES = [
  random,
  () => EDGES[pick(EDGES.length)],
  () => RAM + 256 + 4 * pick(64),
  () => RAM + 256 + pick(256),
  () => FLASH + 4 * pick(64),
  () => 0xd0000000 + 4 * pick(6), // with most offsets, the divider
];

console.warn = () => {}; // rp2040js warns of each register that it lacks
const chips = [new RP2040(), new RP2040()];
const [fast, reference] = chips;
const translator = new Translator(fast);
const noise = Uint8Array.from({ length: WINDOW }, () => random() >>> 24);
for (const chip of chips) {
  chip.flash.set(noise);
  chip.sram.set(noise);
}
const state = ({ core, sram }, cycles) =>
  Buffer.concat([
    new Uint8Array(core.registers.slice().buffer),
    Uint8Array.of(core.APSR >>> 28, core.PM, cycles),
    sram.subarray(0, WINDOW),
  ]);

const stride = Number(process.argv[2] ?? 1);
const differing = new Set();
let compared = 0;
const cases = [];
for (let op = 0; op < 0x10000; op += stride) {
  const pc = FLASH + WINDOW + 6 * cases.length; // on and off a word boundary in turn
  const op2 = SECOND_HALVES[op] ?? (random() >>> 16) | 0xd000;
  for (const chip of chips) chip.flash16.set([op, op2], (pc - FLASH) / 2);
  cases.push([op, pc]);
}
for (const [index, [op, pc]] of cases.entries()) {
  if (index % BATCH === 0) {
    const batch = cases.slice(index, index + BATCH);
    translator.install(batch.map(([, at]) => [at, translator.translate(at, false, 1)]));
  }
  for (let trial = 0; trial < 3; trial++) {
    const registers = Array.from({ length: 13 }, () => VALUES[pick(VALUES.length)]());
    registers.push(RAM + 512, random(), pc);
    const flags = random();
    for (const { core } of chips) {
      core.registers.set(registers);
      core.APSR = flags;
      core.PM = flags % 3 === 0;
    }
    const cycles = translator.run(1);
    // Having given up, it must have changed nothing.
    const expected = cycles > 0 ? reference.core.executeInstruction() : -1;
    compared += Number(cycles > 0);
    if (!state(fast, cycles).equals(state(reference, expected))) {
      differing.add(op.toString(16));
      fast.sram.set(reference.sram);
    }
  }
}
console.log(JSON.stringify({ compared, differing: [...differing] }));
