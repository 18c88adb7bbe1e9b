// @ts-check
// Photographing a card leaves the page that lists unnamed cards, so the names typed there are kept in sessionStorage.

for (const field of document.querySelectorAll("input[data-typed-name]")) {
  if (!(field instanceof HTMLInputElement)) continue;
  const key = `${location.pathname} ${field.name}`;
  const camera = /** @type {HTMLElement} */ (field.closest(".stack")?.querySelector("[data-camera]"));
  const address = camera.dataset.camera;
  const keep = () => {
    camera.dataset.camera = `${address}&${new URLSearchParams({ name: field.value })}`;
    sessionStorage.setItem(key, field.value);
  };
  field.value ||= sessionStorage.getItem(key) ?? "";
  field.addEventListener("input", keep);
  keep();
}
