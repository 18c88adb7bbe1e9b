// The table page. The order matters: taps are filtered before anything handles them.
import "./taps.js";
import { hideNotice } from "./notice.js";
import "./aim.js";
import "./awake.js";
import "./clock.js";
import "./commands.js";
import { $, find, onTap, path } from "./dom.js";
import "./drag.js";
import "./feedback.js";
import "./health.js";
import "./installing.js";
import { keepBoard } from "./last-board.js";
import { leaveFor } from "./layers.js";
import "./pad.js";
import "./pieces.js";
import { announce, onScreen, screen, screenHtml } from "./screen.js";
import { isRaised, lower, openSheet } from "./sheets.js";
import "./steppers.js";
import { connect, lastHeard } from "./stream.js";

onScreen((previous) => {
  if (!previous) return;
  const now = screen();
  if (now.rematch && !previous.rematch) return leaveFor(now.rematch);
  if (now.kind !== previous.kind) {
    $("#scroller").scrollTop = 0;
    if (now.kind === "result") lower();
  }
  // A rule's refusal was about the last turn. A tap that was not logged must still be seen.
  if (now.turn !== previous.turn && $("#notice a")) hideNotice();
  const typing = document.activeElement.matches("input:not([type=radio], [type=checkbox])");
  if (typing || isRaised($("#pad"))) return;
  const amendment = Number(find("#screen [data-paper]")?.dataset.paper);
  if (now.challenge && now.challenge !== previous.challenge) openSheet(`${path}/challenge`);
  else if (amendment > Number(previous.seq)) {
    lower();
    openSheet(`${path}/log/${amendment}?paper`);
  }
});

onTap('#screen a[href^="/t/"]', (link, event) => {
  if (link.pathname !== screen().rematch) return;
  event.preventDefault();
  leaveFor(link.pathname);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && hideNotice());

function keepForNoSignal() {
  if (navigator.serviceWorker && screen().kind === "board") keepBoard({ path, html: screenHtml(), at: lastHeard() });
}

// Storing takes a slow phone's time, so it waits until the move has been drawn.
onScreen(() => setTimeout(keepForNoSignal, 500));
document.addEventListener("visibilitychange", keepForNoSignal);
addEventListener("pagehide", keepForNoSignal);

// Go on counting isn't needed to play, so it waits for the connection, but no longer: the host may go at any moment.
document.addEventListener("connected", () => import("./count-offer.js").catch(() => {}));

announce(null);
connect();
