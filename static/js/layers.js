// @ts-check
// A layer is anything that lies over the board: a sheet, the pad or an aim. Back and Escape close the newest. Each
// layer needs a history entry for Back to use. A layer that closes in another way leaves its entry for the next one,
// because going back by script would race with whatever the player does next.

/** @type {(() => void)[]} */
const open = [];
/** @type {string | null} */
let leavingFor = null;

/** @returns {number} how many entries lie above the table's own */
const depth = () => history.state?.layers ?? 0;
let depthBefore = depth();

/** @param {() => void} dismiss what Back does */
export function layer(dismiss) {
  const own = () => dismiss();
  return {
    open() {
      if (!open.includes(own)) open.push(own);
      if (depth() < open.length) history.pushState({ layers: ++depthBefore }, "");
    },
    close() {
      if (open.includes(own)) open.splice(open.indexOf(own), 1);
    },
  };
}

/** Goes to a page that takes the table's place in the history. @param {string} url */
export function leaveFor(url) {
  if (leavingFor) return;
  leavingFor = url;
  if (depth()) history.go(-depth());
  else location.replace(url);
}

addEventListener("popstate", () => {
  const wentBack = depth() < depthBefore;
  depthBefore = depth();
  if (leavingFor) location.replace(leavingFor);
  else if (wentBack && open.length) open.pop()?.();
  else if (wentBack) history.back();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && open.pop()?.());
