import { HEIGHT, WIDTH } from "../../web/static/screen.js";

/** @import { Page } from "../../web/static/page.js" */
/** @import { Message, News } from "../../web/messages.js" */
/** @import { MicroPython } from "./runtime.js" */

/**
 * What wasm/table.py offers.
 * @typedef {object} Table
 * @property {(query: string) => string} follow
 * @property {(bookmark: string) => boolean} resume
 * @property {(ms: number, message: string) => string} step
 * @property {() => string} to_keep
 * @property {(module: string, name: string, argument: string) => string} call
 * @property {() => string} record
 */

const FRAME_BYTES = 2 * WIDTH * HEIGHT;
const LONGEST_LAPSE_MS = 1000; // a device that slept must not wake to a finished game

/** The site's transport: it runs the table in this page, and sleeps while nothing is due. */
export class Engine extends EventTarget {
  /** @type {number | null} the page's time up to which the table has run */
  #reached = null;
  #wait = 0;
  #timer = 0;
  #stopped = false;
  #page;
  #python;
  #step;

  /** @param {Page} page @param {MicroPython} python @param {Table} table */
  constructor(page, python, table) {
    super();
    this.#page = page;
    this.#python = python;
    this.#step = table.step; // each look-up would make an object that only a finalizer frees
  }

  /**
   * Runs the table up to `at`, and gives it the message there. Fingers that land together share a
   * time stamp, so they are judged as one moment, however long the first takes to handle.
   * @param {Message | null} message @param {number} [at]
   */
  send(message, at = performance.now()) {
    if (this.#stopped) return;
    clearTimeout(this.#timer);
    const passed = Math.max(0, Math.floor(Math.min(at, performance.now()) - (this.#reached ??= at)));
    this.#reached += passed;
    /** @type {{news: News, frames: [screen: number, address: number][], wait: number}} */
    let reply;
    try {
      reply = JSON.parse(this.#step(Math.min(passed, this.#wait + LONGEST_LAPSE_MS), message ? JSON.stringify(message) : ""));
    } catch (error) {
      this.stop();
      this.dispatchEvent(new CustomEvent("fault", { detail: error }));
      return;
    }
    const { news, frames, wait } = reply;
    this.#wait = wait;
    this.#timer = window.setTimeout(() => this.send(null), Math.ceil(this.#reached + wait - performance.now()));
    const memory = this.#python._module.HEAPU8;
    for (const [screen, address] of frames) this.#page.frame(screen, 0, memory.subarray(address, address + FRAME_BYTES));
    if (frames.length || Object.keys(news).length) {
      this.#page.hear(news);
      this.dispatchEvent(new Event("change"));
    }
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
