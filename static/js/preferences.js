// What this browser remembers: its switches.

// Storage can be blocked or full; the page then remembers until it is closed.
const thisVisit = new Map();

export function isOn(name) {
  try {
    return thisVisit.get(name) ?? localStorage.getItem(name) === "1";
  } catch {
    return false;
  }
}

export function turn(name, on) {
  thisVisit.set(name, on);
  try {
    localStorage.setItem(name, on ? "1" : "0");
  } catch {}
}
