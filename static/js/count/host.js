// @ts-check
// A count that began from a table looks for its host, and offers the way back.
import { current } from "./store.js";

const LOOK_EVERY_MS = 2000;

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("host-back"));

async function look() {
  // A table keeps this page ready in a hidden frame.
  const table = document.hidden || frameElement?.hasAttribute("hidden") ? undefined : current()?.table;
  const reply = table && (await fetch("/healthz", { signal: AbortSignal.timeout(LOOK_EVERY_MS) }).catch(() => null));
  if (table) link.href = `${table.path}#count`;
  link.hidden = !reply?.ok;
  setTimeout(look, LOOK_EVERY_MS);
}

look();
