// The buttons are listed, since Plotly's usual ones include an upload to its cloud.
for (const place of document.querySelectorAll("[data-figure]")) {
  const figure = JSON.parse(place.dataset.figure);
  figure.layout.meta = { ...JSON.parse(place.dataset.about), ...figure.layout.meta };
  figure.config = {
    displaylogo: false,
    responsive: true,
    modeBarButtons: [["zoom2d", "pan2d", "resetViews"], ["toImage"]],
  };
  Plotly.newPlot(place, figure);
}
