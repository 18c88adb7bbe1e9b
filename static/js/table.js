// The table page. The order matters: taps are filtered before anything handles them.
import "./taps.js";
import { hideNotice } from "./notice.js";
import { stopAiming } from "./aim.js";
import "./awake.js";
import "./clock.js";
import "./commands.js";
import { $, path } from "./dom.js";
import "./feedback.js";
import "./pad.js";
import "./pieces.js";
import { announce, onScreen, screen } from "./screen.js";
import { isRaised, lower, openSheet } from "./sheets.js";
import "./steppers.js";
import { connect } from "./stream.js";

onScreen((previous) => {
  if (!previous) return;
  const now = screen();
  if (now.rematch && !previous.rematch) return location.assign(now.rematch);
  if (now.kind !== previous.kind) {
    $("#scroller").scrollTop = 0;
    if (now.kind === "result") lower();
  }
  // A rule's refusal was about the last turn. A tap that was not logged must still be seen.
  if (now.turn !== previous.turn && $("#notice a")) hideNotice();
  const typing = document.activeElement.matches("input:not([type=radio], [type=checkbox])");
  if (now.challenge && now.challenge !== previous.challenge && !typing && !isRaised($("#pad"))) openSheet(`${path}/challenge`);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  hideNotice();
  lower();
  stopAiming();
});

announce(null);
connect();
