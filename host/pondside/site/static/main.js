// Starts the site's table: the page of `pondside play`, with the firmware running inside it.

import { byId, download, element } from "../../web/static/dom.js";
import { BROWSERS_LANGUAGE, say } from "../../web/static/language.js";
import { Page } from "../../web/static/page.js";
import { plainButton } from "../../web/static/sheet.js";
import { Engine } from "./engine.js";
import { Keeping, randomHex } from "./keeping.js";
import { Offline } from "./offline.js";
import { startPython } from "./runtime.js";
import { WORDS } from "./words.js";

/** @import { Table } from "./engine.js" */

const KEEP_AFTER_MS = 250; // out of the way of the press that made the change
const TRACKING = /^(utm_|fbclid$|gclid$|mc_)/; // what mail and chat programs add to a link

/** @type {Engine | undefined} */
let engine;

/** @param {Page} page @param {string} why @param {string} cure */
function giveUp(page, why, cure) {
  engine?.stop();
  page.lose(why, plainButton(cure, () => location.replace(location.pathname)));
}

/** @param {unknown} error */
const lastLine = (error) => `${error}`.trim().split("\n").slice(-2).join(" ");

/** @param {any} value */
const isDevice = ({ id, files }) => /^\w+$/.test(id ?? "") && Object.values(files).every((text) => typeof text === "string" && atob(text) !== null);

/** Brings back the game that was on, unless a link has just been opened. @param {Page} page @param {Table} table @param {Keeping} keeping */
function setUp(page, table, keeping) {
  const query = [...new URLSearchParams(location.search)].filter(([name]) => !TRACKING.test(name));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const game = keeping.read("game", (value) => value === null || Boolean(value.bookmark));
  if (game && (!query.length || (visit?.type !== "navigate" && game.link === location.search))) {
    if (!table.resume(JSON.stringify(game.bookmark))) page.notices.announce(WORDS.lostGame);
  } else if (query.length) {
    const mistake = table.follow(JSON.stringify(Object.fromEntries(query)));
    if (mistake) page.notices.announce(WORDS.badLink, mistake);
  }
}

/** @param {Page} page @param {Table} table */
function addToMenu(page, table) {
  const { address, parts } = byId("archive").dataset;
  const others = /** @type {("class" | "flash")[]} */ (parts ? parts.split(" ") : []);
  page.tools.extras.push(() => [
    page.state?.phase === "lobby" ? "" : plainButton(say(WORDS.record), () => download("pondside-game.jsonl", table.record())),
    address ? element("a", { class: "plain", href: "pondside.html", download: "" }, say(WORDS.oneFile)) : "",
    ...others.map((part) => element("a", { class: "plain", href: `${part}/` }, say(WORDS[part]))),
  ]);
}

/** @param {Page} page */
async function start(page) {
  const offline = byId("archive").dataset.address ? new Offline(page) : null;
  const python = await startPython();
  let warned = false;
  const keeping = new Keeping(
    () => {
      page.notices.note(WORDS.noStorage);
      if (!warned) page.notices.announce(WORDS.noStorage);
      warned = true;
    },
    () => giveUp(page, say(WORDS.otherTab), say(WORDS.playHere)),
  );
  const { id, files } = keeping.read("device", isDevice) ?? { id: `e660${randomHex(6)}`, files: {} };
  const seed = parseInt(randomHex(4), 16);
  /** @type {Table} */
  const table = python.pyimport("pondside.site.wasm.table").BrowserTable(JSON.stringify({ seed, id, files }));
  if (!files.settings) table.follow(JSON.stringify({ language: BROWSERS_LANGUAGE }));
  setUp(page, table, keeping);
  addToMenu(page, table);

  const toKeep = table.to_keep;
  let timer = 0;
  const keep = () => {
    timer = 0;
    if (!page.state) return;
    const { game, files } = JSON.parse(toKeep());
    if (files) keeping.write("device", { id, files });
    keeping.write("game", game && { link: location.search, bookmark: game });
  };
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);

  engine = new Engine(page, python, table);
  engine.addEventListener("change", () => {
    timer ||= window.setTimeout(keep, KEEP_AFTER_MS);
    offline?.updateIfIdle();
  });
  engine.addEventListener("fault", (event) => {
    const error = /** @type {CustomEvent} */ (event).detail;
    keeping.write("game", null); // it would meet the same fault again
    giveUp(page, say(WORDS.fault, lastLine(error)), say(WORDS.again));
    throw error;
  });
  engine.send({ hidden: document.hidden });
  offline?.start();
}

if (!document.body.classList.contains("unfit")) {
  const page = new Page((message, at) => engine?.send(message, at));
  start(page).catch((error) => {
    giveUp(page, say(WORDS.noStart, lastLine(error)), say(WORDS.again));
    console.error(error);
  });
}
