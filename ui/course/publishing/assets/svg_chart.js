// A chart as SVG, with its axes, legend, tooltips, zoom and player.
const TIP_PIXELS = 30;
const MOST_ZOOM = 64;
const SIDE_SHARE = 0.3; // of the width, for the text on either side of the plot
const SMALLEST_FONT = 8;

function shortened(label, room) {
  if (label.includes("\n")) return label.split("\n").map((line) => shortened(line, room)).join("\n");
  let letters = [...label];
  while (letters.length > 3 && textWidth(letters.join("")) > room) letters = [...letters.slice(0, -2), "…"];
  return letters.join("");
}

function wrapped(label, room) {
  const lines = [];
  for (const word of label.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && (textWidth(longer) <= room || lines.length === 3)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => shortened(line, room)).join("\n");
}

const isAcross = (axis) => axis.side === "bottom" || axis.side === "top";

const titleDepth = ({ title }) => (title ? 6 + 14 * title.split("\n").length : 0);
const isBeside = (mark) => mark.note && mark.x[0] === 1 && mark.anchor === "left";

// Returns the axes with labels that fit, and the plot area that is left between them.
function layOut(chart, width) {
  const margins = { left: 6, right: 10, top: 10, bottom: 6 };
  const notes = chart.marks.filter(isBeside).map(({ text }) => Math.min(textWidth(text[0]), SIDE_SHARE * width));
  margins.right += Math.max(0, ...notes);
  const fit = (axis) => {
    const span = width - margins.left - margins.right;
    const gaps = axis.ticks.slice(1).map((tick, n) => Math.abs(tick - axis.ticks[n]));
    const room = isAcross(axis) ? Math.min(1, ...gaps) * span - 4 : SIDE_SHARE * width;
    const words = axis.labels.flatMap((label) => label.split(/\s+/));
    const isUpright = isAcross(axis) && words.some((word) => textWidth(word) > room);
    const labels = axis.labels.map((label) => (isUpright ? shortened(label, 110) : wrapped(label, room)));
    const depths = labels.map((label) => (isAcross(axis) && !isUpright ? 14 * label.split("\n").length : textWidth(label)));
    const depth = Math.max(0, ...depths) + 6;
    margins[axis.side] = Math.max(margins[axis.side], depth + titleDepth(axis) + 2);
    const skip = isUpright ? Math.ceil(SMALLEST_FONT / (room + 4)) : 1;
    return { ...axis, labels, isUpright, depth, skip, size: Math.min(FONT_SIZE, skip * (room + 4) + 1) };
  };
  const axes = [...chart.axes.filter((axis) => !isAcross(axis)), ...chart.axes.filter(isAcross)].map(fit);
  const span = width - margins.left - margins.right;
  const wanted = Math.max(110, 44 * notes.length, Math.min(chart.height - 50, 1.25 * width));
  const [across, down] = chart.aspect ? [Math.min(span, wanted * chart.aspect), Math.min(wanted, span / chart.aspect)] : [span, wanted];
  const left = margins.left + (span - across) / 2;
  const area = { left, right: left + across, top: margins.top, bottom: margins.top + down, across, down };
  area.holds = ([x, y]) => x >= area.left - 1 && x <= area.right + 1 && y >= area.top - 1 && y <= area.bottom + 1;
  return { axes, area, height: area.bottom + margins.bottom };
}

function drawAxis(svg, axis, area, width) {
  const outwards = axis.side === "left" || axis.side === "top" ? -1 : 1;
  const edge = area[axis.side];
  axis.ticks.forEach((tick, n) => {
    const [x, y] = [area.left + tick * area.across, area.bottom - tick * area.down];
    const line = isAcross(axis) ? `M${x},${area.top}V${area.bottom}` : `M${area.left},${y}H${area.right}`;
    if (axis.grid) addSvg(svg, "path", { d: line, class: "grid" });
    const [label, near] = [axis.labels[n], edge + 5 * outwards];
    if (n % axis.skip) return;
    const upright = { "text-anchor": outwards < 0 ? "start" : "end", "font-size": axis.size, transform: `rotate(-90 ${x} ${near})` };
    if (!isAcross(axis)) addText(svg, label, near, y, { "text-anchor": outwards < 0 ? "end" : "start" });
    else if (axis.isUpright) addText(svg, label, x, near, upright);
    else addText(svg, label, Math.min(x, width - textWidth(label) / 2), edge + outwards * (axis.depth / 2 + 2));
  });
  const far = edge + outwards * (axis.depth + titleDepth(axis) / 2 + 2);
  if (isAcross(axis)) {
    const title = shortened(axis.title, width);
    return addText(svg, title, Math.min(area.left + area.across / 2, width - textWidth(title) / 2), far);
  }
  const middle = area.bottom - axis.middle * area.down;
  addText(svg, shortened(axis.title, area.down + 20), far, middle, { transform: `rotate(-90 ${far} ${middle})` });
}

function addLegend(parent, entries) {
  const legend = add(parent, "ul", { className: "legend" });
  for (const entry of entries) {
    const item = add(legend, "li");
    const key = addSvg(item, "svg", { width: 26, height: 14, "aria-hidden": true });
    if (entry.dash) addSvg(key, "path", { d: "M0,7H26", ...stroke(entry) });
    if (entry.symbol) addSvg(key, "path", { d: symbolPath(entry.symbol, 13, 7, 5), ...symbolStyle(entry.symbol, entry.colour) });
    item.append(entry.name);
  }
}

// `show(n)` draws frame n. At first, the chart shows the frame `start`.
function addPlayer(parent, { frames, milliseconds, start }, show) {
  const bar = add(parent, "div", { className: "bar player" });
  const play = add(bar, "button", { textContent: "Play" });
  const last = frames.length - 1;
  const slider = add(bar, "input", { type: "range", max: last, value: start, ariaLabel: "Frame" });
  const name = add(bar, "span");
  let timer = null;
  const go = (n) => {
    slider.value = n;
    slider.ariaValueText = name.textContent = frames[n].name;
    show(n);
  };
  const pause = () => {
    timer = clearInterval(timer);
    play.textContent = "Play";
  };
  play.onclick = () => {
    if (timer) return pause();
    if (slider.valueAsNumber === last) go(0);
    play.textContent = "Pause";
    const step = () => (slider.valueAsNumber < last && bar.isConnected ? go(slider.valueAsNumber + 1) : pause());
    timer = setInterval(step, milliseconds);
  };
  slider.oninput = () => {
    pause();
    go(slider.valueAsNumber);
  };
  slider.ariaValueText = name.textContent = frames[start].name;
}

function addZoom(parent, svg, viewport, draw) {
  const bar = add(parent, "div", { className: "bar zoom" });
  const change = (factor, right, up) => {
    viewport.zoom = Math.max(1, Math.min(viewport.zoom * factor, MOST_ZOOM));
    const half = 0.5 / viewport.zoom;
    const inside = (middle, steps) => Math.max(half, Math.min(middle + steps * half, 1 - half));
    [viewport.x, viewport.y] = [inside(viewport.x, right), inside(viewport.y, up)];
    svg.style.touchAction = viewport.zoom > 1 ? "none" : "";
    for (const button of [...bar.children].slice(2)) button.hidden = viewport.zoom === 1;
    draw();
  };
  const buttons = [
    ["+", "Zoom in", 2, 0, 0], ["−", "Zoom out", 0.5, 0, 0], ["←", "Move left", 1, -1, 0],
    ["→", "Move right", 1, 1, 0], ["↑", "Move up", 1, 0, 1], ["↓", "Move down", 1, 0, -1],
  ];
  buttons.forEach(([textContent, ariaLabel, ...how], n) =>
    add(bar, "button", { textContent, ariaLabel, title: ariaLabel, hidden: n > 1, onclick: () => change(...how) }),
  );
  svg.addEventListener("pointermove", ({ buttons: pressed, movementX, movementY }) => {
    if (pressed && viewport.zoom > 1) change(1, (-2 * movementX) / svg.clientWidth, (2 * movementY) / svg.clientHeight);
  });
}

function drawChart(parent, chart, title) {
  if (chart.legend.length) addLegend(parent, chart.legend);
  const svg = addSvg(parent, "svg", { role: "img", "aria-label": title, class: "chart", "font-size": FONT_SIZE });
  const tip = add(parent, "p", { className: "tip", dir: "auto" });
  const viewport = { zoom: 1, x: 0.5, y: 0.5 };
  let [frame, targets, width] = [null, [], 0];

  function inFrame(mark) {
    if (!frame || mark.trace !== 0) return mark;
    return { ...mark, x: frame.x ?? mark.x.slice(0, frame.count), y: frame.y ?? mark.y };
  }

  function draw() {
    width = parent.clientWidth;
    const { axes, area, height } = layOut(chart, width);
    const zoomed = (share, middle) => (share - middle) * viewport.zoom + 0.5;
    const pixels = ({ x, y }) =>
      x.map((_, n) => x[n] == null || y[n] == null ? null : [
        Math.round(10 * (area.left + zoomed(x[n], viewport.x) * area.across)) / 10,
        Math.round(10 * (area.bottom - zoomed(y[n], viewport.y) * area.down)) / 10,
      ]);
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const axis of axes) drawAxis(svg, axis, area, width);
    const clip = { x: area.left - 8, y: area.top - 8, width: area.across + 16, height: area.down + 16 };
    const plot = addSvg(svg, "svg", { ...clip, viewBox: Object.values(clip).join(" ") });
    targets = [];
    for (const mark of chart.marks.map(inFrame)) {
      const points = pixels(mark);
      const group = addSvg(mark.note && viewport.zoom === 1 ? svg : plot, "g", { opacity: mark.type === "dots" ? null : mark.opacity });
      const fitted = isBeside(mark) ? { ...mark, text: [wrapped(mark.text[0], SIDE_SHARE * width)] } : mark;
      MARKS[mark.type](group, fitted, points, width);
      mark.tips?.forEach((text, n) => {
        const [from, to] = mark.type === "boxes" ? points.slice(2 * n, 2 * n + 2) : [points[n], points[n]];
        if (from && to) targets.push({ text, ...box([from[0], to[0]], [from[1], to[1]]) });
      });
    }
    const { labels } = chart;
    const moved = frame?.x && labels?.rows && { x: labels.rows.map((row) => frame.x[row]), y: labels.rows.map((row) => frame.y[row]) };
    if (labels) addLabels(svg, labels, pixels(moved || labels), area, viewport.zoom);
  }

  svg.onpointermove = svg.onpointerdown = (event) => {
    const { left, top } = svg.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const distance = (t) => Math.hypot(Math.max(t.x - x, 0, x - t.x - t.width), Math.max(t.y - y, 0, y - t.y - t.height));
    const nearest = targets.reduce((best, each) => (distance(each) <= distance(best) ? each : best), targets[0]);
    tip.textContent = nearest && distance(nearest) < TIP_PIXELS ? nearest.text : "";
  };
  draw();
  if (chart.player) {
    addPlayer(parent, chart.player, (n) => {
      frame = chart.player.frames[n];
      draw();
    });
  }
  const isMap = chart.labels && chart.axes.every((axis) => !axis.ticks.length);
  if (isMap) addZoom(parent, svg, viewport, draw);
  new ResizeObserver(() => parent.clientWidth && parent.clientWidth !== width && draw()).observe(parent);
}
