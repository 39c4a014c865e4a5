// Compiles a tiny C-like language to WebAssembly, whose code is quick from its first run.
//
// Every value is a 32-bit integer. A function has the variables a, b, c and v; the first are its
// arguments. Statements are `x=e;`, `array[e]=e;`, `f(e);`, `return e;`, `if(e)s else s`, `{...}`
// and `loop s`, which repeats until it returns. `<u` and `>=u` compare without a sign.

import { setFlagsFromString } from "node:v8";

setFlagsFromString("--wasm-num-compilation-tasks=0"); // small modules compile sooner with no threads

const I32 = 0x7f;
const VARIABLES = "abcv";
// From the loosest to the tightest, with their opcodes.
const OPERATORS = [
  { "|": 0x72 },
  { "^": 0x73 },
  { "&": 0x71 },
  { "==": 0x46, "!=": 0x47, "<": 0x48, "<u": 0x49, ">=u": 0x4f },
  { "<<": 0x74, ">>": 0x75, ">>>": 0x76 },
  { "+": 0x6a, "-": 0x6b },
  { "*": 0x6c },
];
// An array's elements: log2 of their size, and the opcodes that load and store one.
export const WORD = { shift: 2, load: 0x28, store: 0x36 };
export const HALF = { shift: 1, load: 0x2f, store: 0x3b };
export const SIGNED_HALF = { shift: 1, load: 0x2e, store: 0x3b };
export const BYTE = { shift: 0, load: 0x2d, store: 0x3a };
export const SIGNED_BYTE = { shift: 0, load: 0x2c, store: 0x3a };

function leb(value) {
  const bytes = [];
  for (; value < -64 || value >= 64; value >>= 7) bytes.push((value & 127) | 128);
  return [...bytes, value & 127];
}

const sized = (bytes) => leb(bytes.length).concat(bytes);
const list = (items) => leb(items.length).concat(...items);
const name = (text) => sized([...Buffer.from(text)]);

/** `arrays` gives each array's kind and address, and `functions` the names that can be called. */
function assemble(source, arrays, functions) {
  const tokens = source.match(/\w+|>=u|<u|>>>|<<|>>|[=!]=|\S/g);
  const code = [];
  let at = 0;
  const take = (token) => tokens[at] === token && ++at;
  const enclosed = () => {
    at++;
    expression();
    at++;
  };
  const element = ({ shift }) => {
    enclosed();
    if (shift) code.push(0x41, shift, 0x74);
  };
  const operand = () => {
    if (tokens[at] === "(") return enclosed();
    const token = tokens[at++];
    const unary = { "!": [0x45], "~": [0x41, 0x7f, 0x73], "-": [0x41, 0x7f, 0x6c] }[token];
    if (unary) {
      operand();
      code.push(...unary);
    } else if (token in arrays) {
      element(arrays[token]);
      code.push(arrays[token].load, 0, ...leb(arrays[token].address));
    } else if (take("(")) {
      do expression();
      while (take(","));
      at++;
      // `table(a, b, n)` calls the nth function of the imported table.
      code.push(...(token === "table" ? [0x11, 0, 0] : [0x10, functions.indexOf(token)]));
    } else if (VARIABLES.includes(token)) {
      code.push(0x20, VARIABLES.indexOf(token));
    } else {
      code.push(0x41, ...leb(Number(token) | 0));
    }
  };
  const expression = (level = 0) => {
    if (level === OPERATORS.length) return operand();
    expression(level + 1);
    for (let opcode; (opcode = OPERATORS[level][tokens[at]]); code.push(opcode)) {
      at++;
      expression(level + 1);
    }
  };
  const simpleStatement = () => {
    const token = tokens[at];
    if (take("return")) {
      expression();
      code.push(0x0f);
    } else if (token in arrays) {
      at++;
      element(arrays[token]);
      at++;
      expression();
      code.push(arrays[token].store, 0, ...leb(arrays[token].address));
    } else if (tokens[at + 1] === "=") {
      at += 2;
      expression();
      code.push(0x21, VARIABLES.indexOf(token));
    } else {
      expression();
      code.push(0x1a);
    }
    if (!take(";")) throw new Error(`cannot compile ${source}`);
  };
  const statement = () => {
    if (take("{")) {
      while (!take("}")) statement();
    } else if (take("if")) {
      enclosed();
      code.push(0x04, 0x40);
      statement();
      if (take("else")) {
        code.push(0x05);
        statement();
      }
      code.push(0x0b);
    } else if (take("loop")) {
      code.push(0x03, 0x40);
      statement();
      code.push(0x0c, 0, 0x0b);
    } else {
      simpleStatement();
    }
  };
  while (at < tokens.length) statement();
  return code;
}

/** Gives a function for each source. Every function takes `a` and `b`, and returns a value. */
export function compile(sources, arrays, { memory, table = null, ...functions }) {
  const names = Object.keys(functions);
  const imported = (field, ...kind) => [...name("js"), ...name(field), ...kind];
  const locals = [1, VARIABLES.length - 2, I32];
  const sections = {
    1: [[0x60, 2, I32, I32, 1, I32]],
    2: [
      imported("memory", 2, 0, 0),
      ...(table ? [imported("table", 1, 0x70, 0, 0)] : []),
      ...names.map((field) => imported(field, 0, 0)),
    ],
    3: sources.map(() => [0]),
    7: sources.map((_, index) => [...name(String(index)), 0, ...leb(names.length + index)]),
    10: sources.map((source) => sized(locals.concat(assemble(source, arrays, names), [0x41, 0, 0x0b]))),
  };
  const bytes = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
    ...Object.entries(sections).map(([id, items]) => [Number(id)].concat(sized(list(items)))),
  );
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  const { exports } = new WebAssembly.Instance(module, { js: { memory, table, ...functions } });
  return /** @type {((a: number, b: number) => number)[]} */ (Object.values(exports));
}
