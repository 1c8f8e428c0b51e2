// Streamlit sends a box only on Enter or when it loses the focus, so a reload would lose its text.
const ANSWER = `:is(.st-key-questions, .st-key-exercise) :is(textarea, ${streamlit.textBox})`;
const SAVED_AS_TYPED = `${ANSWER}, [class*="st-key-authoring"] textarea`;
const DRAFT = "glovelab answer draft";

const send = (box) =>
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
// “Clear my answers” adds marks to the key, and they last only until a reload.
const keyOf = (box) => box.closest(streamlit.element).className.match(/st-key-\S*\w/)[0];

let pause, lastTyped;
function sendAfterPause({ target, isComposing }) {
  clearTimeout(pause);
  if (!target.matches?.(SAVED_AS_TYPED)) return;
  lastTyped = target;
  if (!isComposing) pause = setTimeout(send, 400, target);
}
document.addEventListener("input", sendAfterPause, true);
document.addEventListener("compositionend", sendAfterPause, true);

// The last keystrokes cannot reach the server in time, so the tab keeps them over the reload.
window.addEventListener("pagehide", () => {
  if (lastTyped?.isConnected && lastTyped.matches(ANSWER))
    sessionStorage.setItem(DRAFT, JSON.stringify({ key: keyOf(lastTyped), text: lastTyped.value }));
});

const restorer = new MutationObserver(() => {
  if (!document.querySelector(ANSWER)) return;
  const draft = JSON.parse(sessionStorage.getItem(DRAFT));
  const box = [...document.querySelectorAll(ANSWER)].find((each) => keyOf(each) === draft?.key);
  if (draft && !box) return;
  restorer.disconnect();
  sessionStorage.removeItem(DRAFT);
  if (!draft || box.value === draft.text) return;
  // React ignores a value that is assigned to the element itself.
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, draft.text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(send, 0, box);
});
restorer.observe(document.body, { subtree: true, childList: true });
