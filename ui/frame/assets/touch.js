// A swipe over a chart scrolls the page. Plotly sees no touches until Zoom or Pan is chosen on that
// chart's toolbar. A tap still reaches it, as the click that the browser makes of it.
const takingTouches = new WeakSet();
const chartOf = (event) => event.target.closest?.(".js-plotly-plot");

document.addEventListener("click", (event) => {
  const tool = event.target.closest?.(".modebar-btn");
  if (!tool || !chartOf(event)) return;
  if (tool.dataset.attr === "dragmode") takingTouches.add(chartOf(event));
  else takingTouches.delete(chartOf(event));
}, true);

for (const touch of ["touchstart", "touchmove", "touchend"]) {
  document.addEventListener(touch, (event) => {
    const isOnPlot = event.target.closest?.(".draglayer, .gl-container");
    if (isOnPlot && !takingTouches.has(chartOf(event))) event.stopPropagation();
  }, { capture: true, passive: true });
}
