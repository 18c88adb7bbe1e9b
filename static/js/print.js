// @ts-check
// The page has its own Print button, because a phone's is several menus deep.
document.getElementById("print")?.addEventListener("click", () => print());
