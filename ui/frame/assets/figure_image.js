// Makes the SVG or PNG file of a chart, at a size in centimetres. Plotly draws it in the browser.
(() => {
  const DPI = 300;
  const CM_PER_INCH = 2.54;
  const PADDING = 6;
  const LEAST_CHART_HEIGHT = 130;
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

  function frame({ title, note, width, points }) {
    const across = Math.round(width * pixelsPerCm(points));
    return { across, heading: paragraph(title, across, HEADING), foot: paragraph(note, across, NOTE) };
  }

  // In centimetres: the chart as tall as on the page, with room for the text around it.
  function naturalHeight(chart, options) {
    const { heading, foot } = frame(options);
    return (chart._fullLayout.height + heading.height + foot.height) / pixelsPerCm(options.points);
  }

  // Plotly draws each listed tick even if they overlap, so their text shrinks to the room of one.
  async function fitTicks(figure) {
    const listed = Object.keys(figure.layout).filter((name) => figure.layout[name]?.ticktext?.length > 1);
    if (!listed.length) return;
    const trial = document.body.appendChild(document.createElement("div"));
    trial.style.cssText = "position: fixed; left: -100000px";
    try {
      await Plotly.newPlot(trial, structuredClone(figure.data), structuredClone(figure.layout), CONFIG);
      const { _size: area } = trial._fullLayout;
      if (Math.min(area.w, area.h) < LEAST_PLOT_AREA) throw new Error(TOO_SMALL);
      for (const name of listed) {
        const axis = trial._fullLayout[name];
        const places = Array.from(axis.tickvals, (value) => axis.d2p(value)).sort((a, b) => a - b);
        const room = Math.min(...places.slice(1).map((place, n) => place - places[n]));
        const size = Math.min(axis.tickfont.size, Math.max(4, room * (name[0] === "x" ? 0.8 : 0.95)));
        figure.layout[name].tickfont = { ...figure.layout[name].tickfont, size };
      }
    } finally {
      Plotly.purge(trial);
      trial.remove();
    }
  }

  // Word and Illustrator ignore `paint-order`, and would draw a label's white outline over its letters.
  function separateOutlines(drawing) {
    for (const text of drawing.querySelectorAll("text[paint-order]")) {
      text.removeAttribute("paint-order");
      text.before(text.cloneNode(true));
      text.removeAttribute("stroke");
    }
  }

  // `options` has title, note, labels, greyscale, width and height in centimetres, and points.
  async function svg(chart, options) {
    const { across, heading, foot } = frame(options);
    const down = (across * options.height) / options.width;
    const size = { width: across - PADDING, height: Math.floor(down - heading.height - foot.height) };
    if (size.height < LEAST_CHART_HEIGHT) throw new Error(TOO_SMALL);
    const figure = figureStyle.forPrint(chart, { ...options, ...size });
    await fitTicks(figure);
    const text = await Plotly.toImage({ ...figure, config: CONFIG }, { ...size, format: "svg", imageDataOnly: true });
    const drawing = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    separateOutlines(drawing);
    const parts = [...drawing.children].map((part) => new XMLSerializer().serializeToString(part));
    const file = `<svg xmlns="http://www.w3.org/2000/svg" width="${options.width}cm" height="${options.height}cm"
  viewBox="0 0 ${across} ${down}">
<rect width="100%" height="100%" fill="white"/>
${heading.at(0)}
<g transform="translate(${PADDING},${heading.height})">${parts.join("")}</g>
${foot.at(down - foot.height)}
</svg>`;
    return new Blob([file], { type: "image/svg+xml" });
  }

  const pixels = (cm) => Math.round((cm / CM_PER_INCH) * DPI);

  async function png(drawing, { width, height }) {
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

  window.figureImage = { naturalHeight, pixels, svg, png };
})();
