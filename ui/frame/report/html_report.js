// The buttons are listed, since Plotly's usual ones include an upload to its cloud.
for (const place of document.querySelectorAll("[data-figure]")) {
  const figure = JSON.parse(place.dataset.figure);
  figure.layout.meta = { ...figure.layout.meta, ...JSON.parse(place.dataset.about) };
  figure.config = {
    displaylogo: false,
    responsive: true,
    modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetViews"]],
    toImageButtonOptions: { scale: 2 },
  };
  Plotly.newPlot(place, figure);
}
