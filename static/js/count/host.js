// @ts-check
// A count that began from a table polls for its host, and shows a link back to the table once the host answers.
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
