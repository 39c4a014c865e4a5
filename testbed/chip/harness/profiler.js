// Finds which Python functions are running, with no symbols and at no cost to the chip.

const RAM = 0x20000000;
const STACK_TOP = 0x20042000;
const LONGEST_FUNCTION = 4096; // bytes of bytecode

/**
 * The addresses of the function objects, innermost first. The C stack points at the state of each
 * call, which begins with its function and a place in that function's bytecode.
 */
export function sampleStack(mcu) {
  const inRam = (address) => address >= RAM && address < STACK_TOP - 16 && address % 4 === 0;
  const word = (address) => mcu.sramView.getUint32(address - RAM, true);
  const states = new Set();
  for (let at = mcu.core.SP; at < STACK_TOP; at += 4) {
    const state = word(at);
    if (!inRam(state) || !inRam(word(state))) continue;
    const offset = word(state + 4) - word(word(state) + 12);
    if (offset >= 0 && offset < LONGEST_FUNCTION) states.add(state);
  }
  return [...states].map(word);
}
