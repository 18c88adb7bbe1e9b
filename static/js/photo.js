// @ts-check
// This script runs the pad's camera key. The host reads the photo, and the result fills in the keys.
import { Refused, readCard } from "./camera/upload.js";
import { $, $input, path } from "./dom.js";

/**
 * @param {number} cost the crystal that was tapped
 * @param {(query: Record<string, string>) => Promise<void>} fillKeys
 * @param {() => boolean} stillWanted
 */
export async function takePhoto(cost, fillKeys, stillWanted) {
  const camera = $input("#pad-camera");
  const [file] = camera.files ?? [];
  if (!file) return;
  const reading = new AbortController();
  /** @param {string} words */
  const tell = (words) => {
    if (stillWanted()) $("#pad-news").textContent = words;
    else reading.abort();
  };
  tell(String(camera.dataset.sending));
  try {
    const read = await readCard(`${path}/camera?cost=${cost}`, file, tell, reading.signal);
    if (!stillWanted()) return;
    const { picture, name, attack, health, text, tribes } = read;
    await fillKeys({
      mode: "play",
      picture,
      name,
      attack,
      health,
      text,
      tribes,
      known: read.known ?? "",
      unsure: read.unsure.join(),
    });
    $("#pad-news").textContent = read.notice;
  } catch (error) {
    tell(error instanceof Refused ? error.message : String(camera.dataset.offline));
  } finally {
    camera.value = "";
  }
}
