// Makes the SVG or PNG file of a chart, at a size in centimetres. Plotly draws it in the browser.
(() => {
  const DPI = 300;
  const CM_PER_INCH = 2.54;
  const PADDING = 6;
  const LEAST_CHART_HEIGHT = 100;
  const ROOM_FOR_TRIAL = 300;
  const LEAST_PLOT_AREA = 50;
  const HEADING = { size: 16, weight: "bold" };
  const NOTE = { size: 12, weight: "normal" };
  const CONFIG = { staticPlot: true, plotGlPixelRatio: 4 };
  const TOO_SMALL = "The labels leave no room for the chart. Make the figure larger, or its text smaller or shorter.";

  // A chart is laid out in the pixels of the screen, and scaled so that its text has the size asked for.
  const pixelsPerCm = (points) => (72 / CM_PER_INCH) * (figureStyle.TEXT / points);

  function paragraph(text, width, { size, weight }) {
    const lines = figureStyle.wrapped(text, width - 2 * PADDING, size, weight);
    const font = `font-family="${figureStyle.FONT}" font-size="${size}" font-weight="${weight}"`;
    const line = (top) => (words, n) =>
      `<text x="${PADDING}" y="${top + PADDING + size * (0.9 + 1.25 * n)}" ${font}>${figureStyle.escaped(words)}</text>`;
    return {
      height: lines.length ? Math.ceil(1.25 * size * lines.length + 2 * PADDING) : 0,
      at: (top) => lines.map(line(top)).join("\n"),
    };
  }

  // WebGL and thousands of points are slow to draw, and one point takes the same margins.
  function lightened(trace) {
    const isHeavy = /^scatter(gl|3d)$/.test(trace.type) || (trace.mode === "markers" && trace.x?.length > 1000);
    const { name, mode, showlegend, legendgroup } = trace;
    return isHeavy ? { name, mode, showlegend, legendgroup, x: [1], y: [1] } : trace;
  }

  // Plotly makes room for the legend and the axes as it draws, so only a trial shows what is left.
  async function measure(figure) {
    const trial = document.body.appendChild(document.createElement("div"));
    trial.style.cssText = "position: fixed; left: -100000px";
    try {
      const { scene, meta, ...flat } = figure.layout;
      const axes = scene ? { xaxis: { visible: false }, yaxis: { visible: false } } : {};
      await Plotly.newPlot(trial, structuredClone(figure.data.map(lightened)), structuredClone({ ...flat, ...axes }), CONFIG);
      const layout = trial._fullLayout;
      const listed = Object.keys(layout).filter((name) => /^[xy]axis/.test(name) && layout[name].ticktext?.length > 1);
      return { area: { ...layout._size }, tickSizes: listed.map((name) => [name, tickSize(layout[name])]) };
    } finally {
      Plotly.purge(trial);
      trial.remove();
    }
  }

  // Plotly draws each listed tick even if they overlap, so their text shrinks to the room of one.
  function tickSize(axis) {
    const places = Array.from(axis.tickvals, (value) => axis.d2p(value)).sort((a, b) => a - b);
    const room = Math.min(...places.slice(1).map((place, n) => place - places[n]));
    return Math.min(axis.tickfont.size, Math.max(4, room * (axis._id[0] === "x" ? 0.8 : 0.95)));
  }

  // In pixels: the height at which the plot area is as tall as on the page, however long the legend.
  async function naturalHeight(chart, options, width) {
    const height = chart._fullLayout.height + ROOM_FOR_TRIAL;
    const { area } = await measure(figureStyle.forPrint(chart, { ...options, width, height }));
    return height - area.h + Math.max(chart._fullLayout._size.h, 2 * LEAST_PLOT_AREA);
  }

  // Word and Illustrator ignore `paint-order`, and would draw a label's white outline over its letters.
  function separateOutlines(drawing) {
    for (const text of drawing.querySelectorAll("text[paint-order]")) {
      text.removeAttribute("paint-order");
      text.before(text.cloneNode(true));
      text.removeAttribute("stroke");
    }
  }

  // `options` has title, note, labels, greyscale, points, and width and height in centimetres.
  // Resolves to the file, and to its height, which is chosen here if none is given.
  async function svg(chart, options) {
    const across = Math.round(options.width * pixelsPerCm(options.points));
    const [heading, foot] = [paragraph(options.title, across, HEADING), paragraph(options.note, across, NOTE)];
    const [scale, width, around] = [across / options.width, across - PADDING, heading.height + foot.height];
    const fitting = async () => Math.ceil((10 * (around + (await naturalHeight(chart, options, width)))) / scale) / 10;
    const height = options.height || (await fitting());
    const down = height * scale;
    const size = { width, height: Math.floor(down - around) };
    if (size.height < LEAST_CHART_HEIGHT) throw new Error(TOO_SMALL);
    const figure = figureStyle.forPrint(chart, { ...options, ...size });
    const { area, tickSizes } = await measure(figure);
    if (Math.min(area.w, area.h) < LEAST_PLOT_AREA) throw new Error(TOO_SMALL);
    for (const [name, size] of tickSizes) figure.layout[name].tickfont = { ...figure.layout[name].tickfont, size };
    const text = await Plotly.toImage({ ...figure, config: CONFIG }, { ...size, format: "svg", imageDataOnly: true });
    const drawing = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    separateOutlines(drawing);
    const parts = [...drawing.children].map((part) => new XMLSerializer().serializeToString(part));
    const file = `<svg xmlns="http://www.w3.org/2000/svg" width="${options.width}cm" height="${height}cm"
  viewBox="0 0 ${across} ${down}">
<rect width="100%" height="100%" fill="white"/>
${heading.at(0)}
<g transform="translate(${PADDING},${heading.height})">${parts.join("")}</g>
${foot.at(down - foot.height)}
</svg>`;
    return { file: new Blob([file], { type: "image/svg+xml" }), width: options.width, height };
  }

  const pixels = (cm) => Math.round((cm / CM_PER_INCH) * DPI);

  async function png({ file: drawing, width, height }) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels(width), height: pixels(height) });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    const file = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
    const afterHeader = 33; // the signature and the IHDR chunk
    return new Blob([file.slice(0, afterHeader), PHYS_300_DPI, file.slice(afterHeader)], { type: file.type });
  }

  // The PNG chunk that gives the resolution, which a canvas does not write.
  const PHYS_300_DPI = new Uint8Array([
    ...[0, 0, 0, 9], // the length of its data
    ...[0x70, 0x48, 0x59, 0x73], // "pHYs"
    ...[0, 0, 0x2e, 0x23, 0, 0, 0x2e, 0x23, 1], // 11,811 pixels a metre, across and down
    ...[0x78, 0xa5, 0x3f, 0x76], // the CRC-32
  ]);

  window.figureImage = { pixels, svg, png };
})();
