// Plotly draws a player's buttons and slider for the mouse alone. This gives them to the keyboard.
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, End: Infinity, Home: -Infinity };

function press(event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  event.currentTarget.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

function slide(event) {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const chart = event.currentTarget.closest(".js-plotly-plot");
  const [{ steps, active }] = chart._fullLayout.sliders;
  Plotly.animate(chart, ...steps[Math.max(0, Math.min(active + STEPS[event.key], steps.length - 1))].args);
}

const buttons = document.getElementsByClassName("updatemenu-button");
const sliders = document.getElementsByClassName("slider-group");
new MutationObserver(() => {
  for (const button of buttons) {
    if (!button.onkeydown) Object.assign(button, { tabIndex: 0, role: "button", onkeydown: press });
  }
  for (const slider of sliders) {
    if (!slider.onkeydown) Object.assign(slider, { tabIndex: 0, role: "slider", onkeydown: slide });
    slider.ariaValueText = slider.querySelector(".slider-label")?.textContent;
  }
}).observe(document.body, { childList: true, subtree: true });
