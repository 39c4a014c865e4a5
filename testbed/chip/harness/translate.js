// Translates runs of Thumb code to JavaScript, which makes rp2040js several times faster.
//
// A run changes registers, flags and RAM and counts cycles exactly as rp2040js's interpreter does
// (check-translation.js compares them on every opcode). It stops short of anything else, such as a
// peripheral or a rare instruction, and the interpreter takes that one step.
// Each read of flash, of code or of data, also goes to the cache's model.

import { LINE_BITS, SETS } from "./cache.js";

const RAM = 0x20000000;
const RAM_BYTES = 264 * 1024;
const FLASH = 0x10000000;
const FLASH_BYTES = 2 * 1024 * 1024;
const SIO = 0xd0000000 | 0;
const LONGEST_RUN = 48;
const [SP, LR] = [13, 14];

// F holds the flags: a value whose sign is N, a value that is zero for Z, then C and V as 0 or 1.
const CONDITIONS = [
  "F[1]===0",
  "F[2]!==0",
  "F[0]<0",
  "F[3]!==0",
  "F[2]!==0&&F[1]!==0",
  "F[0]>>>31===F[3]",
  "F[0]>>>31===F[3]&&F[1]!==0",
];
const INTERRUPT_WAITING =
  "core.pendingInterrupts&core.enabledInterrupts||core.pendingPendSV||core.pendingSystick";
const CACHED = `if(newest[v>>${LINE_BITS}&${SETS - 1}]!==v>>${LINE_BITS})cache.read(v);`;
// [typed array, log2 of the size]
const [WORD, HALF, SHALF, BYTE, SBYTE] = [["32", 2], ["16", 1], ["S16", 1], ["8", 0], ["S8", 0]];

const r = (index) => `R[${index}]`;
const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);
const listed = (bits) => [0, 1, 2, 3, 4, 5, 6, 7].filter((index) => bits & (1 << index));
const into = (d) => (d === null ? "" : `${r(d)}=`);
const logic = (d, value) => `${into(d)}F[0]=F[1]=${value};`;
const add = (d, a, b) =>
  `a=${a};b=${b};${into(d)}F[0]=F[1]=v=a+b|0;F[2]=+(v>>>0<a>>>0);F[3]=((a^v)&(b^v))>>>31;`;
const subtract = (d, a, b) =>
  `a=${a};b=${b};${into(d)}F[0]=F[1]=v=a-b|0;F[2]=+(a>>>0>=b>>>0);F[3]=((a^b)&(a^v))>>>31;`;

/** Gives {code, cycles, next, ends} for one instruction, or null if it is the interpreter's. */
function instruction(pc, op, op2, spent) {
  // A run returns its cycles, or their complement if the next step is the interpreter's.
  // `c` corrects the count for the SIO block, which is a cycle quicker than memory.
  const giveUp = `{R[15]=${pc};return ${~spent}-c;}`;
  const leave = (to, cycles) => `R[15]=${to};return ${spent + cycles}+c;`;
  const plain = (code, cycles = 1) => ({ code, cycles, next: pc + 2 });
  const jump = (code, to, cycles) => ({ code: code + leave(to, cycles), cycles, ends: true });
  const within = (base, bytes, shift) =>
    `(v=a-${base}|0)>>>0<${bytes}${shift ? `&&!(v&${(1 << shift) - 1})` : ""}`;
  // The divider, the spin locks and the core's number have nothing to do with time or the pins.
  const sio = (shift, code) =>
    shift === 2 ? `else if((v=a-(${SIO})|0)===0||v>=96&&v<384&&!(v&3)){c--;${code}}` : "";
  const load = (d, address, [type, shift]) =>
    plain(
      `a=${address}|0;if(${within(RAM, RAM_BYTES, shift)})${r(d)}=ram${type}[v>>${shift}];` +
        `else if(${within(FLASH, FLASH_BYTES, shift)}){${CACHED}${r(d)}=flash${type}[v>>${shift}];}` +
        sio(shift, `${r(d)}=sio.readUint32(v)`) +
        `else${giveUp}`,
      2,
    );
  const store = (d, address, [type, shift]) =>
    plain(
      `a=${address}|0;if(${within(RAM, RAM_BYTES, shift)})ram${type}[v>>${shift}]=${r(d)};` +
        sio(shift, `sio.writeUint32(v,${r(d)}>>>0)`) +
        `else${giveUp}`,
      2,
    );
  const words = (address) => `a=${address}|0;if(!(${within(RAM, RAM_BYTES - 32, 2)}))${giveUp}v>>=2;`;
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
        `a=${r(d)};b=${r(n)}&255;if(b>31)${giveUp}if(b)F[2]=${carry}&1;${logic(d, value)}`;
      const carried = (operand) =>
        `a=${r(d)};b=${operand};${logic(d, "v=a+b+F[2]|0")}` +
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
        logic(d, `Math.imul(${r(d)},${r(n)})`),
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
      if (op === 0xb672) return plain("core.PM=true;");
      if (top === 0) return plain(`${r(SP)}${op & 0x80 ? "-" : "+"}=${4 * (op & 127)};`);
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
        `a=${r(top)};if(${within(FLASH, FLASH_BYTES - 32, 2)}){` +
        `for(b=0;b<${4 * list.length};b+=4)cache.read(v+b);v>>=2;${fromFlash}}` +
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
      return jump("", pc + 4 + 2 * signed(op, 11), 2);
    case 0b11110: {
      // Memory barriers and PRIMASK: the runtime uses them around every allocation.
      const wide = (code) => ({ code, cycles: 3, next: pc + 4 });
      if (op === 0xf3bf && op2 === 0x8f5f) return wide("");
      if (op === 0xf3ef && (op2 & 0xf8ff) === 0x8010) return wide(`${r((op2 >> 8) & 7)}=+core.PM;`);
      if (op >> 3 === 0xf380 >> 3 && op2 === 0x8810) {
        return wide(`if(${INTERRUPT_WAITING})${giveUp}core.PM=(${r(d)}&1)===1;`);
      }
      if ((op2 & 0xd000) !== 0xd000) return null;
      const sign = (op >> 10) & 1;
      const high = (sign << 2) | ((~((op2 >> 13) ^ sign) & 1) << 1) | (~((op2 >> 11) ^ sign) & 1);
      const offset = signed((high << 21) | ((op & 0x3ff) << 11) | (op2 & 0x7ff), 24);
      return jump(`${r(LR)}=${pc + 5};`, pc + 4 + 2 * offset, 3);
    }
    default:
      return null;
  }
}

/**
 * Gives `translate(pc, guarded, longest)` for this chip; a guarded run returns 0 once overwritten.
 * Runs keep their own flags, which the caller must pass to and from the interpreter.
 */
export function translator(mcu, cache) {
  const flags = new Int32Array([0, 1, 0, 0]);
  const { core } = mcu;
  const flagsToCore = () => {
    core.N = flags[0] < 0;
    core.Z = flags[1] === 0;
    core.C = flags[2] === 1;
    core.V = flags[3] === 1;
  };
  const flagsFromCore = () => {
    flags[0] = -core.N | 0;
    flags[1] = +!core.Z;
    flags[2] = +core.C;
    flags[3] = +core.V;
  };
  const scope = { R: new Int32Array(mcu.core.registers.buffer), F: flags, core, sio: mcu.sio };
  Object.assign(scope, { cache, newest: cache.newest });
  const views = { 32: Int32Array, 16: Uint16Array, S16: Int16Array, 8: Uint8Array, S8: Int8Array };
  for (const [type, View] of Object.entries(views)) {
    scope[`ram${type}`] = new View(mcu.sram.buffer);
    scope[`flash${type}`] = new View(mcu.flash.buffer);
  }
  const constants = `const{${Object.keys(scope)}}=scope;`;

  const half = (at) => (at >= FLASH && at < RAM ? mcu.flash16[(at - FLASH) >> 1] : mcu.readUint16(at));

  const translate = (start, guarded = false, longest = LONGEST_RUN) => {
    let [pc, spent, code, guard, fetched] = [start, 0, "", "", -1];
    for (let count = 0; ; count++) {
      const op = half(pc);
      const step = count < longest && instruction(pc, op, half(pc + 2), spent);
      if (!step) {
        code += `R[15]=${pc};return ${count < longest ? `${~spent}-c` : `${spent}+c`};`;
        break;
      }
      if (guarded) guard += `if(ram16[${(pc - RAM) >> 1}]!==${op})return 0;`;
      for (const at of op >> 11 === 0b11110 ? [pc, pc + 2] : [pc]) {
        const line = (at - FLASH) >> LINE_BITS;
        if (at < FLASH || at >= RAM || line === fetched) continue;
        code += `if(newest[${line % SETS}]!==${line})cache.read(${at - FLASH});`;
        fetched = line;
      }
      code += step.code;
      if (step.ends) break;
      spent += step.cycles;
      pc = step.next;
    }
    return new Function("scope", `${constants}return()=>{let a=0,b=0,c=0,v=0;${guard}${code}}`)(scope);
  };
  return { translate, flagsToCore, flagsFromCore };
}
