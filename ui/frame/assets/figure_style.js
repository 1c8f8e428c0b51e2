// Restyles a copy of a chart for print: black on white, with the user's labels, and in grey if asked.
(() => {
  const FONT = "Arial, Helvetica, sans-serif"; // an image cannot load the page's own font
  const TEXT = 15; // pixels, as in ui/widgets/charts.py
  const SCREEN_INK = "rgb(110, 115, 123)";
  const SELECTION_MARK = "selection mark";
  const MOST_VECTOR_POINTS = 6000; // in a trace; more would make an SVG that editors choke on
  const GREYS = [0, 120, 60, 140];
  const DASHES = ["solid", "9px,5px", "2px,4px", "12px,4px,2px,4px", "18px,6px", "4px,9px", "10px,3px,2px,3px,2px,3px"];
  const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross"];
  const PATTERNS = ["", "/", ".", "x", "\\", "-", "|"];

  const pen = document.createElement("canvas").getContext("2d");
  const cycle = (items, n) => items[n % items.length];

  // Text. Plotly's labels are HTML; those in the dialog are plain.

  const plain = (html) =>
    new DOMParser().parseFromString(String(html).replaceAll("<br>", " "), "text/html").body.textContent;
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

  // Lines of at most `width` pixels. A longer word, such as a Chinese sentence, breaks anywhere.
  function wrapped(text, width, size = TEXT, weight = "normal") {
    pen.font = `${weight} ${size}px ${FONT}`;
    const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
    const lines = [];
    for (const word of text.match(/\S+\s*/g) ?? [])
      for (const piece of fits(word) ? [word] : word)
        lines.push(lines.length && fits(lines.at(-1) + piece) ? lines.pop() + piece : piece);
    return lines.map((line) => line.trimEnd());
  }

  const label = (text, width) => wrapped(text, width).map(escaped).join("<br>");

  // What the user can reword: by a path into the figure, each label's kind and text.
  function labelsOf(chart) {
    const { _fullLayout: layout, _fullData: traces } = chart;
    const found = [];
    const add = (kind, path, html) => found.push({ kind, path, text: plain(html ?? "") });
    const prefix = layout.scene ? "scene." : "";
    for (const [name, axis] of Object.entries(layout.scene ?? layout).sort()) {
      if (!/^[xyz]axis\d*$/.test(name) || !axis.visible) continue;
      const direction = layout.scene ? name[0].toUpperCase() : name[0] === "x" ? "Horizontal" : "Vertical";
      const given = (chart.layout.scene ?? chart.layout)[name]?.title?.text;
      add(`${direction} axis ${name.slice(5)}`.trim(), `layout.${prefix}${name}.title.text`, given);
    }
    let series = 0;
    for (const { index, name, meta, showlegend, visible, colorbar } of traces) {
      if (colorbar) add("Colour scale", `data.${index}.colorbar.title.text`, chart.data[index].colorbar?.title?.text);
      if (layout.showlegend && showlegend && visible === true)
        add(`Series ${++series}`, `data.${index}.name`, meta?.inPrint?.name ?? name);
    }
    return found;
  }

  function put(figure, path, value) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((part, key) => (part[key] ??= {}), figure)[keys.at(-1)] = value;
  }

  // Colours.

  function parsed(colour) {
    pen.fillStyle = colour; // which reads back as "#rrggbb" or "rgba(r, g, b, a)"
    const hex = pen.fillStyle.startsWith("#");
    const [r, g, b, alpha = 1] = pen.fillStyle.match(hex ? /\w\w/g : /[\d.]+/g).map((n) => Number(hex ? `0x${n}` : n));
    const isGrey = Math.max(r, g, b) - Math.min(r, g, b) < 30;
    return { hue: `${r},${g},${b}`, alpha, isGrey, luminance: Math.round(0.3 * r + 0.59 * g + 0.11 * b) };
  }

  // A copy, in which each colour has passed through `change`.
  function recoloured(value, change, key = "") {
    if (typeof value === "string") return /colou?r$/.test(key) ? change(value) : value;
    if (key === "colorscale") return value.map(([at, colour]) => [at, change(colour)]);
    if (Array.isArray(value)) return value.map((item) => recoloured(item, change, key));
    if (value?.constructor !== Object) return value;
    const entries = Object.entries(value).filter(([name]) => name !== "family" && !name.startsWith("_"));
    return Object.fromEntries(entries.map(([name, item]) => [name, recoloured(item, change, name)]));
  }

  // Plotly also gives a colour to a line or marker that cannot be seen.
  const visibleColours = ({ line, marker }) => [line?.width ? line.color : null, marker?.opacity === 0 ? null : marker?.color];

  // A series is all that has one colour: its line, its points, its band and its entry in the legend.
  function seriesHues(traces) {
    const hues = new Set();
    for (const trace of traces)
      for (const colour of new Set(visibleColours(trace).flat())) {
        const { hue, alpha, isGrey } = typeof colour === "string" ? parsed(colour) : {};
        if (alpha && (!isGrey || (alpha === 1 && trace.showlegend))) hues.add(hue);
      }
    return [...hues];
  }

  // Returns -1 for the faint grey of what stands behind the series.
  function seriesOf(colour, hues) {
    const { hue, alpha, isGrey } = typeof colour === "string" ? parsed(colour) : {};
    return isGrey && alpha < 1 ? -1 : hues.indexOf(hue);
  }

  function distinguish(trace, drawn, hues) {
    const [line, marker] = visibleColours(drawn).map((colour) => seriesOf(colour, hues));
    if (line > 0) put(trace, "line.dash", cycle(DASHES, line));
    if (marker < 0 || hues.length < 2) return;
    if (drawn.type === "bar" || drawn.type === "histogram") {
      const shape = cycle(PATTERNS, marker);
      if (shape) put(trace, "marker.pattern", { shape, size: 7, solidity: 0.35, bgcolor: "white", fgcolor: "black", fgopacity: 1 });
      put(trace, "marker.line", { color: "black", width: 0.7 });
    } else {
      const own = cycle(drawn.type === "scatter3d" ? SYMBOLS.slice(0, 3) : SYMBOLS, marker);
      const swap = (symbol) => String(symbol).replace("circle", own); // a hollow marker stays hollow
      const { symbol = "circle" } = trace.marker;
      trace.marker.symbol = Array.isArray(symbol) ? symbol.map(swap) : swap(symbol);
    }
  }

  // The figure.

  const AXIS = { automargin: true, gridcolor: "#e6e6e6", zerolinecolor: "#bbbbbb", title: { standoff: 8 } };
  const TEMPLATE = {
    layout: {
      xaxis: { ...AXIS, showgrid: false, zeroline: false, autotickangles: [0, -45, -90] },
      yaxis: AXIS,
      scene: Object.fromEntries([..."xyz"].map((letter) => [`${letter}axis`, { gridcolor: "#cccccc" }])),
    },
    data: { heatmap: [{ colorbar: { outlinewidth: 0, title: { font: { size: TEXT } } } }] },
  };

  // Markers on the screen are large enough to click.
  const shrunk = (size) => (typeof size === "number" ? 0.75 * size : Array.from(size, (each) => 0.75 * each));

  // `labels` are those of `labelsOf`, reworded. The size is in pixels.
  function forPrint(chart, { labels, greyscale, width, height }) {
    const drawn = chart._fullData.filter((trace) => trace.visible === true && trace.name !== SELECTION_MARK);
    const hues = seriesHues(drawn);
    const ink = (colour) => {
      if (colour === SCREEN_INK) return "black";
      if (!greyscale) return colour;
      const [{ alpha, luminance }, series] = [parsed(colour), seriesOf(colour, hues)];
      const level = series < 0 ? luminance : cycle(GREYS, series);
      return `rgba(${level}, ${level}, ${level}, ${alpha})`;
    };
    const { template, sliders, updatemenus, selections, meta, ...onScreen } = chart.layout;
    // A trace's `meta.inPrint` holds what differs on paper, such as a name that is not shortened.
    const traces = chart.data.map((trace) => ({ ...trace, ...trace.meta?.inPrint }));
    const figure = recoloured({ data: traces, layout: onScreen }, ink);
    const { data, layout } = figure;

    for (const { path, text } of labels) {
      const room = /yaxis|colorbar/.test(path) ? height - 70 : width - 110;
      put(figure, path, label(text, Math.max(room, 120)));
      if (path.endsWith(".name") && !text.trim()) put(figure, path.replace(/name$/, "showlegend"), false);
    }
    for (const each of drawn) {
      const trace = data[each.index];
      for (const part of ["line", "marker"]) // Plotly may have chosen the colour
        if (typeof each[part]?.color === "string") put(trace, `${part}.color`, ink(each[part].color));
      if (each.type.startsWith("scatter") && each.marker) put(trace, "marker.size", shrunk(each.marker.size));
      if (greyscale) distinguish(trace, each, hues);
      if (each.type === "scattergl" && each._length <= MOST_VECTOR_POINTS) trace.type = "scatter";
      delete trace.selectedpoints;
    }

    // A narrow figure would cut off the sides of a 3-D chart, so the camera steps back.
    const eye = layout.scene?.camera?.eye ?? {};
    for (const axis in eye) eye[axis] *= Math.max(1, (1.3 * height) / width);

    // The labels of points, which point_labels.js draws.
    const points = meta?.labels && JSON.parse(meta.labels);
    if (points) points.styles = recoloured(points.styles, (colour) => (greyscale ? "black" : ink(colour)));
    Object.assign(layout, {
      template: TEMPLATE,
      meta: points ? { labels: JSON.stringify(points) } : {},
      shapes: layout.shapes?.filter((shape) => shape.name !== SELECTION_MARK),
      font: { family: FONT, size: TEXT, color: "black" },
      showlegend: chart._fullLayout.showlegend,
      legend: { ...layout.legend, itemwidth: greyscale ? 40 : 30, tracegroupgap: 0, maxheight: height, bgcolor: "rgba(0, 0, 0, 0)" },
      paper_bgcolor: "white",
      plot_bgcolor: "white",
      autosize: false,
      width,
      height,
    });
    return { data: drawn.map((trace) => data[trace.index]), layout };
  }

  window.figureStyle = { FONT, TEXT, escaped, wrapped, labelsOf, forPrint };
})();
