// What Thumb instructions do, in the language of wasm.js.
//
// They change registers, flags and RAM and count cycles exactly as rp2040js's interpreter does
// (check-translation.js compares them on every opcode). They stop short of anything else, such as
// a peripheral or a rare instruction, and the interpreter takes that one step.

import { cached } from "./cache.js";
import { FLASH, RAM } from "./chip.js";

export const RAM_BYTES = 264 * 1024;
export const FLASH_BYTES = 2 * 1024 * 1024;
const SIO = 0xd0000000;
const [SP, LR] = [13, 14];

// F holds the flags: a value whose sign is N, a value that is zero for Z, then C and V as 0 or 1.
const CONDITIONS = [
  "!F[1]",
  "F[2]",
  "F[0]<0",
  "F[3]",
  "F[2]&F[1]!=0",
  "F[0]>>>31==F[3]",
  "F[0]>>>31==F[3]&F[1]!=0",
];
const [MASKED, INTERRUPT_WAITING] = ["F[4]", "F[5]"];
// [the ending of an array's name, log2 of the size]
/** @type {[string, number][]} */
const [WORD, HALF, SHALF, BYTE, SBYTE] = [["32", 2], ["16", 1], ["S16", 1], ["8", 0], ["S8", 0]];

const r = (index) => `R[${index}]`;
const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);
const listed = (bits) => [0, 1, 2, 3, 4, 5, 6, 7].filter((index) => bits & (1 << index));
const logic = (d, value) => `v=${value};F[0]=v;F[1]=v;${d === null ? "" : `${r(d)}=v;`}`;
const add = (d, a, b) => `a=${a};b=${b};${logic(d, "a+b")}F[2]=v<u a;F[3]=((a^v)&(b^v))>>>31;`;
const subtract = (d, a, b) =>
  `a=${a};b=${b};${logic(d, "a-b")}F[2]=a>=u b;F[3]=((a^b)&(a^v))>>>31;`;
const within = (bytes, shift) => `v<u ${bytes}${shift ? `&!(v&${(1 << shift) - 1})` : ""}`;

/** Gives {code, cycles, next, ends} for one instruction, or null if it is the interpreter's. */
export function instruction(pc, op, op2, spent) {
  // A run returns its cycles, or their complement if the next step is the interpreter's.
  // `c` corrects the count for the SIO block, which is a cycle quicker than memory.
  const giveUp = `{R[15]=${pc};return ~(${spent}+c);}`;
  const leave = (to, cycles) => `R[15]=${to};return ${spent + cycles}+c;`;
  const plain = (code, cycles = 1) => ({ code, cycles, next: pc + 2, ends: false });
  const jump = (code, to, cycles) => ({ ...plain(code + leave(to, cycles), cycles), ends: true });
  // The divider, the spin locks and the core's number have nothing to do with time or the pins.
  const sio = (shift, code) =>
    `{v=a-${SIO};if(!v${shift === 2 ? "|v-96<u 288&!(v&3)" : ""}){c=c-1;${code}}else${giveUp}}`;
  const inRam = (address, shift) => `a=${address};v=a-${RAM};if(${within(RAM_BYTES, shift)})`;
  const load = (d, address, [type, shift]) =>
    plain(
      `${inRam(address, shift)}${r(d)}=ram${type}[v>>${shift}];else{v=a-${FLASH};` +
        `if(${within(FLASH_BYTES, shift)}){${cached("v")}${r(d)}=flash${type}[v>>${shift}];}` +
        `else${sio(shift, `${r(d)}=readSio(v,0);`)}}`,
      2,
    );
  const store = (d, address, [type, shift]) =>
    plain(
      `${inRam(address, shift)}ram${type}[v>>${shift}]=${r(d)};` +
        `else${sio(shift, `writeSio(v,${r(d)});`)}`,
      2,
    );
  const words = (address) => `a=${address};v=a-${RAM};if(!(${within(RAM_BYTES - 32, 2)}))${giveUp}v=v>>2;`;
  const loadAll = (list) => list.map((d, at) => `${r(d)}=ram32[v+${at}];`).join("");
  const storeAll = (list) => list.map((d, at) => `ram32[v+${at}]=${r(d)};`).join("");

  const [d, n, m, top] = [op & 7, (op >> 3) & 7, (op >> 6) & 7, (op >> 8) & 7];
  const [imm5, imm8] = [(op >> 6) & 31, op & 255];
  const list = listed(op);
  switch (op >> 11) {
    case 0b00000:
      return plain((imm5 ? `F[2]=${r(n)}>>>${32 - imm5}&1;` : "") + logic(d, `${r(n)}<<${imm5}`));
    case 0b00001:
    case 0b00010: {
      const shift = op >> 11 === 1 ? ">>>" : ">>";
      return imm5 ? plain(`F[2]=${r(n)}>>${imm5 - 1}&1;` + logic(d, r(n) + shift + imm5)) : null;
    }
    case 0b00011:
      return plain((op & 0x200 ? subtract : add)(d, r(n), op & 0x400 ? m : r(m)));
    case 0b00100:
      return plain(logic(top, imm8));
    case 0b00101:
      return plain(subtract(null, r(top), imm8));
    case 0b00110:
      return plain(add(top, r(top), imm8));
    case 0b00111:
      return plain(subtract(top, r(top), imm8));
    case 0b01000: {
      if (op & 0x400) {
        const [high, source] = [d | ((op >> 4) & 8), (op >> 3) & 15];
        if (source === 15) return null;
        if (top === 7) {
          if (d) return null;
          const link = op & 0x80 ? `${r(LR)}=${pc + 3};` : "";
          if (link && source === LR) return null;
          return jump(`a=${r(source)};if(a<0)${giveUp}${link}`, "a&-2", 2);
        }
        if (top === 6 && high === 15) return jump("", `${r(source)}&-2`, 2);
        if (high === 15) return null;
        if (top === 5) return plain(subtract(null, r(high), r(source)));
        const value = top === 4 ? `${r(high)}+${r(source)}` : r(source);
        return plain(`${r(high)}=${value}${high === SP ? "&-4" : ""};`);
      }
      const shifted = (carry, value) =>
        `a=${r(d)};b=${r(n)}&255;if(31<b)${giveUp}if(b)F[2]=${carry}&1;${logic(d, value)}`;
      const carried = (operand) =>
        `a=${r(d)};b=${operand};${logic(d, "a+b+F[2]")}` +
        `F[2]=(a&b|(a|b)&~v)>>>31;F[3]=((a^v)&(b^v))>>>31;`;
      const code = [
        logic(d, `${r(d)}&${r(n)}`),
        logic(d, `${r(d)}^${r(n)}`),
        shifted("a>>>32-b", "a<<b"),
        shifted("a>>>b-1", "a>>>b"),
        shifted("a>>>b-1", "a>>b"),
        carried(r(n)),
        carried(`~${r(n)}`),
        null,
        logic(null, `${r(d)}&${r(n)}`),
        subtract(d, 0, r(n)),
        subtract(null, r(d), r(n)),
        add(null, r(d), r(n)),
        logic(d, `${r(d)}|${r(n)}`),
        logic(d, `${r(d)}*${r(n)}`),
        logic(d, `${r(d)}&~${r(n)}`),
        logic(d, `~${r(n)}`),
      ][(op >> 6) & 15];
      return code && plain(code);
    }
    case 0b01001:
      return load(top, ((pc + 4) & ~3) + 4 * imm8, WORD);
    case 0b01010:
    case 0b01011: {
      const kind = (op >> 9) & 7;
      const type = [WORD, HALF, BYTE, SBYTE, WORD, HALF, BYTE, SHALF][kind];
      return (kind < 3 ? store : load)(d, `${r(n)}+${r(m)}`, type);
    }
    case 0b01100:
    case 0b01101:
    case 0b01110:
    case 0b01111:
    case 0b10000:
    case 0b10001: {
      const type = [WORD, BYTE, HALF][(op >> 12) - 6];
      return (op & 0x800 ? load : store)(d, `${r(n)}+${imm5 << type[1]}`, type);
    }
    case 0b10010:
    case 0b10011:
      return (op & 0x800 ? load : store)(top, `${r(SP)}+${4 * imm8}`, WORD);
    case 0b10100:
      return plain(`${r(top)}=${((pc + 4) & ~3) + 4 * imm8};`);
    case 0b10101:
      return plain(`${r(top)}=${r(SP)}+${4 * imm8};`);
    case 0b10110:
      if (op === 0xb672) return plain(`${MASKED}=1;`);
      if (top === 0) return plain(`${r(SP)}=${r(SP)}${op & 0x80 ? "-" : "+"}${4 * (op & 127)};`);
      if (top === 2) return plain(`${r(d)}=${r(n)}${["<<16>>16", "<<24>>24", "&65535", "&255"][m & 3]};`);
      if (top >> 1 === 2) {
        const all = op & 0x100 ? [...list, LR] : list;
        return plain(`${words(`${r(SP)}-${4 * all.length}`)}${storeAll(all)}${r(SP)}=a;`, 1 + list.length);
      }
      return null;
    case 0b10111: {
      if (op >> 6 === 0x2e8) {
        return plain(`a=${r(n)};${r(d)}=a<<24|(a&65280)<<8|a>>8&65280|a>>>24;`);
      }
      if (top >> 1 !== 2) return null;
      const pop = (extra) => `${loadAll(list)}${r(SP)}=a+${4 * (list.length + extra)};`;
      if (top === 4) return plain(words(r(SP)) + pop(0), 1 + list.length);
      const code = `${words(r(SP))}b=ram32[v+${list.length}];if(b<0)${giveUp}${pop(1)}`;
      return jump(code, "b&-2", 3 + list.length);
    }
    case 0b11000:
    case 0b11001: {
      const back = list.includes(top) ? "" : `${r(top)}=a+${4 * list.length};`;
      if (!(op & 0x800)) return plain(words(r(top)) + storeAll(list) + back, 1 + list.length);
      const fromFlash = loadAll(list).replaceAll("ram32", "flash32");
      const code =
        `a=${r(top)};v=a-${FLASH};if(${within(FLASH_BYTES - 32, 2)}){` +
        `${list.map((_, at) => cached(`v+${4 * at}`)).join("")}v=v>>2;${fromFlash}}` +
        `else{${words("a")}${loadAll(list)}}`;
      return plain(code + back, 1 + list.length);
    }
    case 0b11010:
    case 0b11011: {
      const condition = CONDITIONS[(op >> 9) & 7];
      const taken = leave(pc + 4 + 2 * signed(imm8, 8), 2);
      return condition ? plain(`if(${op & 0x100 ? "!" : ""}(${condition})){${taken}}`) : null;
    }
    case 0b11100:
      return { ...plain("", 2), next: pc + 4 + 2 * signed(op, 11) };
    case 0b11110: {
      // Memory barriers and PRIMASK: the runtime uses them around every allocation.
      const wide = (code) => ({ ...plain(code, 3), next: pc + 4 });
      if (op === 0xf3bf && op2 === 0x8f5f) return wide("");
      if (op === 0xf3ef && (op2 & 0xf8ff) === 0x8010) return wide(`${r((op2 >> 8) & 7)}=${MASKED};`);
      if (op >> 3 === 0xf380 >> 3 && op2 === 0x8810) {
        return wide(`if(${INTERRUPT_WAITING})${giveUp}${MASKED}=${r(d)}&1;`);
      }
      if ((op2 & 0xd000) !== 0xd000) return null;
      const sign = (op >> 10) & 1;
      const high = (sign << 2) | ((~((op2 >> 13) ^ sign) & 1) << 1) | (~((op2 >> 11) ^ sign) & 1);
      const offset = signed((high << 21) | ((op & 0x3ff) << 11) | (op2 & 0x7ff), 24);
      const target = pc + 4 + 2 * offset;
      const link = `${r(LR)}=${pc + 5};`;
      // A run goes on into a call, unless its code is of the kind that can be overwritten.
      return pc < RAM && target < RAM ? { ...plain(link, 3), next: target } : jump(link, target, 3);
    }
    default:
      return null;
  }
}
