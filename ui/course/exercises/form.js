const HEADER_PIXELS = 60;

// Enter in any box of the exercise presses Check. By the key's release, the box has sent its text.
function check(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.target.matches(".st-key-exercise input")) {
    document.querySelector(".st-key-check button")?.click();
  }
}

// On a phone, Next is a screen below the question, and the row of exercises is wider than the page.
function reveal(name) {
  if (!window.streamlit) return; // the menu, which brings it, may be drawn later
  const button = document.querySelector(`.st-key-open-${name}`);
  const row = button?.closest(streamlit.row);
  row?.scrollBy(button.getBoundingClientRect().left - row.getBoundingClientRect().left - row.clientWidth / 3, 0);
  const top = document.querySelector(".st-key-exercise")?.getBoundingClientRect().top;
  if (top < HEADER_PIXELS) document.querySelector(streamlit.main)?.scrollBy(0, top - HEADER_PIXELS);
}

export default function ({ data, parentElement }) {
  if (parentElement.shown !== data) requestAnimationFrame(() => reveal(data));
  parentElement.shown = data;
  document.addEventListener("keyup", check, true);
  return () => document.removeEventListener("keyup", check, true);
}
