// Draws the marks that recording/simple_chart.py lists. `at` turns their positions into pixels.
const DASHES = { dash: "7 5", dot: "2 4", dashdot: "8 4 2 4", longdash: "12 5" };
const OUTLINES = {
  square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  "triangle-up": [[0, -1.2], [1.1, 0.8], [-1.1, 0.8]],
  "triangle-down": [[0, 1.2], [1.1, -0.8], [-1.1, -0.8]],
  "triangle-left": [[-1.2, 0], [0.8, 1.1], [0.8, -1.1]],
  "triangle-right": [[1.2, 0], [-0.8, 1.1], [-0.8, -1.1]],
  star: Array.from({ length: 10 }, (_, n) =>
    [Math.sin, Math.cos].map((wave) => -wave((n * Math.PI) / 5) * (n % 2 ? 0.5 : 1.2)),
  ),
};
const FONT_SIZE = 13;
const ruler = document.createElement("canvas").getContext("2d");

const nth = (value, n) => (Array.isArray(value) ? value[n] : value);

function textWidth(text, size = FONT_SIZE, weight = 400) {
  ruler.font = `${weight} ${size}px system-ui, sans-serif`;
  return Math.max(...text.split("\n").map((line) => ruler.measureText(line).width));
}

function addText(parent, text, x, y, attributes = {}) {
  const lines = text.split("\n");
  const element = addSvg(parent, "text", { "text-anchor": "middle", ...attributes });
  lines.forEach((line, n) => addSvg(element, "tspan", { x, y: y + 14 * (n - (lines.length - 1) / 2) + 4.5 }, line));
}

function symbolPath(symbol, x, y, radius) {
  const corners = OUTLINES[symbol.replace("-open", "")];
  if (corners) return `M${corners.map(([dx, dy]) => [x + dx * radius, y + dy * radius]).join("L")}Z`;
  return `M${x - radius},${y}a${radius},${radius} 0 1 0 0,-0.01Z`;
}

function symbolStyle(symbol, colour) {
  return symbol.endsWith("-open") ? { fill: "none", stroke: colour, "stroke-width": 2 } : { fill: colour };
}

function shade(scale, share) {
  const next = Math.max(1, scale.findIndex(([stop]) => stop >= share));
  const [[low, from], [high, to]] = scale.slice(next - 1, next + 1);
  return `color-mix(in srgb, ${to} ${(100 * (share - low)) / (high - low || 1)}%, ${from})`;
}

const stroke = ({ colour, width, dash }) => ({
  stroke: colour,
  "stroke-width": width ?? 2,
  "stroke-dasharray": DASHES[dash],
});

function box(xs, ys) {
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

const MARKS = {
  line(group, mark, points) {
    const ends = mark.fill ? "Z" : "";
    const steps = points.map((point, n) => (point ? `${points[n - 1] ? "L" : "M"}${point}` : n && points[n - 1] ? ends : ""));
    addSvg(group, "path", { d: steps.join(""), fill: mark.fill ?? "none", ...stroke(mark) });
    if (!mark.arrow || points.includes(null)) return;
    const [[x0, y0], [x1, y1]] = points;
    const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI})`;
    addSvg(group, "path", { d: "M-5,0L-19,6V-6Z", fill: mark.colour, transform });
  },
  dots(group, mark, points) {
    const paths = new Map(); // one for each look, since a map can have thousands of dots
    points.forEach((point, n) => {
      const symbol = String(nth(mark.symbol, n) ?? "circle");
      const look = JSON.stringify([symbol, nth(mark.colour, n), nth(mark.opacity, n)]);
      const d = point ? symbolPath(symbol, ...point, (nth(mark.size, n) ?? 6) / 2) : "";
      paths.set(look, (paths.get(look) ?? "") + d);
    });
    for (const [look, d] of paths) {
      const [symbol, colour, opacity] = JSON.parse(look);
      addSvg(group, "path", { d, opacity, ...symbolStyle(symbol, colour) });
    }
  },
  boxes(group, mark, points) {
    for (let n = 0; 2 * n < points.length; n++) {
      const [from, to] = points.slice(2 * n, 2 * n + 2);
      const fill = mark.scale ? shade(mark.scale, mark.shade[n]) : nth(mark.colour, n);
      if (from && to) addSvg(group, "rect", { ...box([from[0], to[0]], [from[1], to[1]]), style: `fill:${fill}`, class: mark.scale && "cell" });
    }
  },
  rect(group, mark, [from, to]) {
    const style = { fill: mark.fill ?? "none", ...stroke(mark) };
    if (from && to) addSvg(group, "rect", { ...box([from[0], to[0]], [from[1], to[1]]), ...style });
  },
  circle(group, mark, [from, to]) {
    const [cx, cy, rx, ry] = [from[0] + to[0], from[1] + to[1], to[0] - from[0], to[1] - from[1]].map((x) => x / 2);
    addSvg(group, "ellipse", { cx, cy, rx: Math.abs(rx), ry: Math.abs(ry), fill: mark.fill ?? "none", ...stroke(mark) });
  },
  text(group, mark, points, width) {
    const size = points.length > 60 && width < 500 ? 10 : FONT_SIZE;
    points.forEach((point, n) => {
      if (!point || !mark.text[n]) return;
      // A text that would leave the drawing moves back into it.
      const length = textWidth(mark.text[n], size);
      const left = point[0] + (mark.dx ?? 0) - length * ({ left: 0, right: 1 }[mark.anchor] ?? 0.5);
      const x = Math.max(0, Math.min(left, width - length)) + length / 2;
      addText(group, mark.text[n], x, point[1] + (mark.dy ?? 0), { "font-size": size, class: mark.note && "label" });
    });
  },
};

// Each word takes the first free side of its point. One that finds none waits for a zoom.
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, 1], [1, 1], [-1, -1]];
const MOST_LABELS_TRIED = 800;

function addLabels(group, labels, points, area, zoom) {
  const placed = [];
  let tried = 0;
  const isFree = ({ x, y, w, h }) =>
    x - w >= area.left && x + w <= area.right && y - h >= area.top && y + h <= area.bottom &&
    placed.every((other) => Math.abs(other.x - x) >= other.w + w + 2 || Math.abs(other.y - y) >= other.h + h);
  labels.words.forEach((word, n) => {
    const style = labels.styles[labels.style[n]];
    const isInZoom = !style.zoom || (style.zoom[0] <= zoom && zoom < style.zoom[1]);
    if (!points[n] || !isInZoom || placed.length >= labels.most || !area.holds(points[n])) return;
    if (++tried > MOST_LABELS_TRIED) return;
    const [[px, py], size, weight] = [points[n], Math.min(style.size - 1, 16), style.bold ? 700 : 400];
    const [w, h] = [textWidth(word, size, weight) / 2, size / 2 + 1];
    const gaps = style.insist ? [6, 20, 38] : [6];
    const sides = gaps.flatMap((gap) => SIDES.map(([dx, dy]) => ({ x: px + dx * (w + gap), y: py + dy * (h + gap), w, h, gap })));
    const spot = (style.centred ? [{ x: px, y: py, w, h }] : sides).find(isFree);
    if (!spot) return;
    placed.push(spot);
    if (spot.gap > 6) addSvg(group, "line", { x1: px, y1: py, x2: spot.x, y2: spot.y, class: "grid" });
    if (style.boxed) addSvg(group, "rect", { x: spot.x - w - 2, y: spot.y - h, width: 2 * w + 4, height: 2 * h, class: "region" });
    addText(group, word, spot.x, spot.y, { "font-size": size, "font-weight": weight, class: "label" });
  });
}
