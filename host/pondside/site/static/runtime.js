// Starts MicroPython, with the firmware and its art from the site's one archive.

import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";
import { unzipSync, unzlibSync } from "fflate";

import { byId } from "../../web/static/dom.js";

/**
 * @typedef {import("@micropython/micropython-webassembly-pyscript/micropython.mjs").MicroPython} MicroPython
 */

const HEAP_BYTES = 8 << 20; // it can grow, but is meant not to need to
const STACK_WORDS = 16 << 10;

/** In the one-file table, the archive is inside the page. */
async function fetchArchive() {
  const { dataset, textContent } = byId("archive");
  if (!dataset.address) {
    const text = atob(textContent ?? "");
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  }
  const reply = await fetch(dataset.address);
  if (!reply.ok) throw new Error(`${dataset.address}: ${reply.status}`);
  return new Uint8Array(await reply.arrayBuffer());
}

/**
 * The browser's own inflater is much the quicker, but Safari has it only from 16.4.
 * @param {Uint8Array} bytes
 */
async function inflate(bytes) {
  if (!window.DecompressionStream) return unzlibSync(bytes);
  const packed = /** @type {ReadableStream} */ (new Response(/** @type {BodyInit} */ (bytes)).body);
  const unpacked = packed.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

export async function startPython() {
  const { "micropython.wasm": wasm, ...files } = unzipSync(await inflate(await fetchArchive()));
  const url = URL.createObjectURL(
    new Blob([/** @type {BlobPart} */ (wasm)], { type: "application/wasm" }),
  );
  const python = await loadMicroPython({ url, heapsize: HEAP_BYTES, pystack: STACK_WORDS });
  URL.revokeObjectURL(url);
  for (const [name, data] of Object.entries(files)) {
    python.FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    python.FS.writeFile(`/${name}`, data);
  }
  return python;
}
