// @ts-check
// This script runs the camera buttons on the library's pages. Each lies in a `data-camera` box that names its upload
// URL.
import { Refused, upload } from "./upload.js";

/**
 * @param {Element} box
 * @param {string} picture
 */
function setPicture(box, picture) {
  const field = /** @type {HTMLInputElement} */ (box.querySelector("[name=picture]"));
  field.value = picture;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  box.querySelector("[data-no-picture]")?.toggleAttribute("hidden", !picture);
}

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const box = /** @type {HTMLElement | null} */ (target.closest("[data-camera]"));
  const file = target.files?.[0];
  if (!box || !file) return;
  const status = /** @type {HTMLElement} */ (box.querySelector(".camera-status"));
  status.classList.remove("warning");
  status.textContent = status.dataset.sending ?? "";
  try {
    const sent = await upload(box.dataset.camera ?? "", file);
    if (sent.review) return location.assign(sent.review);
    setPicture(box, sent.picture);
    status.textContent = "";
  } catch (error) {
    status.classList.add("warning");
    status.textContent = error instanceof Refused ? error.message : (status.dataset.offline ?? "");
  } finally {
    // The input is cleared, because choosing the same file again would otherwise fire no change.
    target.value = "";
  }
});

document.addEventListener("click", ({ target }) => {
  const box = target instanceof Element && target.closest("[data-no-picture]")?.closest("[data-camera]");
  if (box) setPicture(box, "");
});
