// A saved image must be readable alone. While the camera copies a chart's layout, the layout has
// the chart's title, its source and a white background.
if (!window.gloveLabCamera) {
  window.gloveLabCamera = true;

  const asText = (text) =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

  const wrapped = (text, width) => {
    const lines = [];
    for (const word of text.split(" ")) {
      if (lines.length && lines.at(-1).length + word.length < width) lines.push(`${lines.pop()} ${word}`);
      else lines.push(word);
    }
    return lines.map(asText);
  };

  const withoutFontFamily = (name, value) => (name === "family" ? undefined : value);

  const titled = (chart) => {
    const { title, source } = chart.layout.meta;
    const { width, height, _size: size } = chart._fullLayout;
    const [heading, credit] = [wrapped(title, width / 9.5), wrapped(source, width / 6.5)];
    const room = 22 * heading.length + 16 * credit.length + 24;
    const text = `<b>${heading.join("<br>")}</b>`;
    return {
      ...chart.layout,
      template: JSON.parse(JSON.stringify(chart.layout.template ?? {}, withoutFontFamily)),
      width,
      height: height + room,
      margin: { ...chart.layout.margin, t: size.t + room },
      // An image cannot load the page's font, and text measured in that one would be cut off.
      font: { ...chart.layout.font, family: "Arial, Helvetica, sans-serif" },
      paper_bgcolor: "white",
      plot_bgcolor: "white",
      title: {
        text,
        subtitle: { text: credit.join("<br>"), font: { size: 12, color: "#6e737b" } },
        font: { size: 16, color: "#262a31" },
        ...{ x: 10 / width, xanchor: "left", xref: "container" },
        ...{ y: 1 - 22 / (height + room), yanchor: "top", yref: "container" },
      },
    };
  };

  const onCamera = (event) => {
    const path = event.composedPath();
    const button = path.find((node) => node.matches?.(".modebar-btn"));
    const chart = path.find((node) => node.matches?.(".js-plotly-plot"));
    if (!button?.dataset.title?.startsWith("Download") || !chart?.layout.meta?.title) return;
    const [onScreen, options] = [chart.layout, chart._context.toImageButtonOptions];
    chart.layout = titled(chart);
    const { width, height } = chart.layout;
    chart._context.toImageButtonOptions = { ...options, width, height };
    setTimeout(() => ([chart.layout, chart._context.toImageButtonOptions] = [onScreen, options]));
  };

  document.addEventListener("click", onCamera, true);
}
