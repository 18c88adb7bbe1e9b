// @ts-check
// The home page has one name field for its two forms. They stay two, so that Enter in the code joins a table.
const typed = /** @type {HTMLInputElement} */ (document.querySelector('#new-table [name="name"]'));
const sent = /** @type {HTMLInputElement} */ (document.querySelector('#join-table [name="name"]'));

sent.form?.addEventListener("submit", () => {
  sent.value = typed.value;
});
