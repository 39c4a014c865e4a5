// The RP2040's flash cache: 16 KB, two ways, 8-byte lines. The data sheet does not say which way
// a miss replaces; this replaces the one used less recently.

export const SETS = 1024;
export const LINE_BITS = 3;
// Of the flash's clock, in the quad read that boot stage 2 sets up: address and mode, wait, data.
export const CLOCKS_A_MISS = 8 + 4 + 16;

/** In the language of wasm.js: what reading line `a` of the flash does to the cache. */
export const READ_LINE = `b=a&${SETS - 1};
  if(newer[b]!=a){
    if(older[b]!=a)misses[0]=misses[0]+1;
    older[b]=newer[b];
    newer[b]=a;
  }`;

/** A read at this offset. The commonest case, a hit that changes nothing, needs no call. */
export function cached(offset) {
  if (typeof offset === "number") {
    const line = offset >> LINE_BITS;
    return `if(newer[${line % SETS}]!=${line})readLine(${line},0);`;
  }
  return `b=${offset}>>${LINE_BITS};if(newer[b&${SETS - 1}]!=b)readLine(b,0);`;
}
