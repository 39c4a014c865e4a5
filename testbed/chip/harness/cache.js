// The RP2040's flash cache: 16 KB, two ways, 8-byte lines. The data sheet does not say which way
// a miss replaces; this replaces the one used less recently.

export const LINE_BITS = 3;
export const SETS = 1024;
// Of the flash's clock, in the quad read that boot stage 2 sets up: address and mode, wait, data.
export const CLOCKS_A_MISS = 8 + 4 + 16;

export class Cache {
  newest = new Int32Array(SETS).fill(-1);
  #older = new Int32Array(SETS).fill(-1);
  misses = 0;

  /** `offset` counts from the start of the flash. */
  read(offset) {
    const line = offset >> LINE_BITS;
    const set = line & (SETS - 1);
    if (this.newest[set] === line) return;
    if (this.#older[set] !== line) this.misses++;
    this.#older[set] = this.newest[set];
    this.newest[set] = line;
  }

  flush() {
    this.newest.fill(-1);
    this.#older.fill(-1);
  }
}
