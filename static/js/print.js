// @ts-check
// A phone's own Print is several menus deep.
document.getElementById("print")?.addEventListener("click", () => print());
