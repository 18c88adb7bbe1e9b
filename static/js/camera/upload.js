// @ts-check
// This script sends a photo or a PDF to the host. It needs only a file input, so it works over plain HTTP.

const LONGEST_SIDE = 2600;
const ASK_EVERY_MS = 300;
const MISSES_ALLOWED = 10;

/** The host refused, and `message` says why in the player's language. Any other error means no connection. */
export class Refused extends Error {}

/**
 * Returns a smaller JPEG without metadata, from HEIC too. A file that the browser can't draw is returned unchanged.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function shrunk(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? file), "image/jpeg", 0.88));
}

/** @param {Response} response */
async function answer(response) {
  if (response.ok && !response.redirected) return response.json();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const message = page.body.textContent?.trim();
  throw message ? new Refused(message) : new Error(response.statusText);
}

// With this header the host words a refusal as one sentence, and not as a whole page.
const headers = { "HX-Request": "true" };

/**
 * @param {string} url
 * @param {File} file
 * @param {AbortSignal} [signal]
 */
export async function upload(url, file, signal) {
  return answer(await fetch(url, { method: "POST", body: await shrunk(file), headers, signal }));
}

/**
 * Uploads a photo of one card, and polls until the host has read it.
 * @param {string} url
 * @param {File} file
 * @param {(words: string) => void} onProgress
 * @param {AbortSignal} [signal]
 */
export async function readCard(url, file, onProgress, signal) {
  let state = await upload(url, file, signal);
  let misses = 0;
  while (state.ask) {
    onProgress(state.progress);
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    try {
      state = await answer(await fetch(state.ask, { headers, signal }));
    } catch (error) {
      if (error instanceof Refused || signal?.aborted || ++misses > MISSES_ALLOWED) throw error;
    }
  }
  return state;
}
