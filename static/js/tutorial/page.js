// @ts-check
// The tutorial's page uses the table's own gestures and adds the guide. Taps are filtered before anything handles them.
import "../taps.js";
import { hideNotice } from "../notice.js";
import { stopAiming } from "../aim.js";
import "../commands.js";
import { onTap } from "../dom.js";
import "../drag.js";
import "../feedback.js";
import "../pad.js";
import "../pieces.js";
import { announce, onScreen, screen } from "../screen.js";
import { connect } from "../stream.js";
import "./guide.js";
import { say } from "./stray-touches.js";

onTap(".by-one", () => say("about-health"));
onTap("#hand", () => say("about-hand"));
onScreen((previous) => {
  if (previous?.step === screen().step) return;
  hideNotice();
  stopAiming();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideNotice());

announce(null);
connect();
