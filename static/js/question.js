// @ts-check
// The address holds the question, so that Back returns to it.
document.getElementById("question")?.addEventListener("input", (event) => {
  const address = new URL(location.href);
  address.searchParams.set("q", /** @type {HTMLInputElement} */ (event.target).value);
  history.replaceState(history.state, "", address);
});
