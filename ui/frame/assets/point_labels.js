// Draws the labels that ui/widgets/figures/label_layer.py lists in a chart's `meta`, and places them
// again whenever the chart is resized, zoomed, turned or played. It also serves the report, and the
// copy of a chart that Plotly's camera makes.
(() => {
  if (window.gloveLabLabels) return;
  window.gloveLabLabels = true;

  const SVG = "http://www.w3.org/2000/svg";
  const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
  const BESIDE = 7; // pixels from a point to its label
  const ON_A_LINE = [20, 34, 52, 74, 100];
  const STEP = 7; // between the points at which a line is checked
  const DOT = 4; // kept clear around a point
  const SPARSE = 120; // with no more points in view, no label covers one
  const CELL = 22; // in a dense plot, only the first word in each square of this size is labelled
  const AIR = [9, 7]; // and it keeps this far from other labels, so that the dots show
  const BUTTONS = { x: 56, y: 18 }; // half the size of the zoom buttons

  // Placing. A box is its middle (x, y) and its half size (w, h), in pixels of the plot area.

  const gap = (box, x, y) => Math.max(Math.abs(box.x - x) - box.w, Math.abs(box.y - y) - box.h);
  const touch = (a, b, [dx, dy]) =>
    Math.abs(a.x - b.x) < a.w + b.w + dx && Math.abs(a.y - b.y) < a.h + b.h + dy;

  function* spots({ x, y, style, before }, [w, h]) {
    if (before && !before.far) yield { x: x + before.dx, y: y + before.dy, w, h };
    if (style.centred) yield { x, y, w, h };
    const gaps = style.centred ? [-h / 2, 2] : [BESIDE, ...(style.insist ? ON_A_LINE : [])];
    for (const distance of gaps) {
      for (const [right, up] of SIDES) {
        const step = distance / Math.hypot(right, up);
        yield { x: x + right * (w + step), y: y - up * (h + step), w, h, far: distance > BESIDE };
      }
    }
  }

  // Where the line from a point meets its box.
  const reach = (point, box) => {
    const [dx, dy] = [box.x - point.x, box.y - point.y];
    const share = 1 - Math.min(box.w / Math.abs(dx), box.h / Math.abs(dy));
    return { dx: dx * share, dy: dy * share };
  };

  const along = (point, box) => {
    const { dx, dy } = reach(point, box);
    const steps = Math.ceil(Math.hypot(dx, dy) / STEP);
    return Array.from({ length: steps }, (_, n) => ({
      x: point.x + (dx * (n + 1)) / steps,
      y: point.y + (dy * (n + 1)) / steps,
    }));
  };

  // The first spot will do, unless another dot could claim the label or its line crosses a label.
  function bestSpot(point, half, { width, height, boxes, dots, crowded }) {
    const { insist, centred, bold, boxed } = point.style;
    const needed = insist && bold; // an untidy spot is then better than none
    const air = crowded && !insist ? AIR : [1, 0];
    let [best, lowest, order] = [null, Infinity, 0];
    for (const box of spots(point, half)) {
      let cost = order++;
      if (cost >= lowest) break;
      if (box.x < box.w || box.y < box.h || box.x + box.w > width || box.y + box.h > height) continue;
      if (boxes.some((other) => touch(box, other, air))) continue;
      const clearance = (boxed ? [] : dots).reduce((least, dot) => {
        const isOwn = Math.hypot(dot.x - point.x, dot.y - point.y) < DOT;
        return isOwn && !centred ? least : Math.min(least, gap(box, dot.x, dot.y) - (dot.r ?? 0));
      }, Infinity);
      if (clearance < DOT && !needed) continue;
      cost += clearance < DOT ? 200 : clearance < BESIDE ? 12 : 0;
      const crosses = ({ x, y }) => boxes.some((other) => gap(other, x, y) < 0);
      if (box.far) {
        const line = along(point, box);
        const crossing = line.some(crosses);
        if (!needed && (crossing || line.length * STEP > width / 7)) continue;
        const grazes = ({ x, y }) => dots.some((dot) => Math.hypot(dot.x - x, dot.y - y) < BESIDE);
        cost += crossing ? 80 : line.slice(1).some(grazes) ? 40 : 0; // it would seem to name that dot
      }
      if (cost < lowest) [best, lowest] = [box, cost];
    }
    return best;
  }

  // `points` come most important first. No label touches another, or leaves the plot area.
  function place(points, obstacles, { width, height, most, taken, measure }) {
    const crowded = points.length > SPARSE;
    const marks = points.filter(({ style }) => !style.centred && (style.insist || !crowded));
    const room = { width, height, crowded, boxes: [...taken], dots: [...obstacles, ...marks] };
    const [placed, asked] = [[], new Set()];
    for (const point of points) {
      if (placed.length === most) break;
      if (!point.style.insist && !point.style.centred) {
        const cell = Math.floor(point.x / CELL) * 4096 + Math.floor(point.y / CELL);
        if (crowded && asked.has(cell)) continue;
        asked.add(cell);
        if (room.boxes.some((box) => gap(box, point.x, point.y) < DOT)) continue;
      }
      const box = bestSpot(point, measure(point), room);
      if (!box) continue;
      placed.push({ ...point, box });
      room.boxes.push(box);
      if (box.far) room.dots.push(...along(point, box).map((dot) => ({ ...dot, r: 1 - DOT })));
      else if (!point.style.centred) room.dots.push(point);
    }
    return placed;
  }

  // From data to pixels.

  const span = (axis) => axis.range.map((end) => axis.r2l(end));

  function flatProjection({ xaxis, yaxis }, { w, h }) {
    const [[left, right], [bottom, top]] = [span(xaxis), span(yaxis)];
    return (x, y) => [
      (w * (xaxis.c2l(x) - left)) / (right - left),
      (h * (top - yaxis.c2l(y))) / (top - bottom),
    ];
  }

  function solidProjection({ glplot, dataScale }, { w, h }) {
    const { model, view, projection } = glplot.cameraParams;
    const times = (m, v) => v.map((_, i) => m[i] * v[0] + m[i + 4] * v[1] + m[i + 8] * v[2] + m[i + 12] * v[3]);
    return (...point) => {
      const scaled = [...point.map((value, axis) => value * dataScale[axis]), 1];
      const [x, y, , depth] = times(projection, times(view, times(model, scaled)));
      return depth > 0 ? [(w * (1 + x / depth)) / 2, (h * (1 - y / depth)) / 2] : [NaN, NaN];
    };
  }

  // Drawing.

  const ruler = document.createElement("canvas").getContext("2d");
  const views = new Map(); // by the name of a map, where it was last zoomed to

  function element(name, attributes, parent) {
    const node = parent.appendChild(document.createElementNS(SVG, name));
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return node;
  }

  class Labels {
    placed = [];

    constructor(chart) {
      this.chart = chart;
      const draw = () => this.draw();
      for (const event of ["afterplot", "relayouting"]) chart.on(`plotly_${event}`, draw);
      chart.on("plotly_relayout", () => this.rememberView());
      chart.on("plotly_animatingframe", ({ animation }) => (this.glide = animation.transition.duration));
      chart.on("plotly_transitioning", () => this.draw(this.glide));
      chart.on("plotly_beforehover", (event) => this.hover(event));
      chart.onclick = (event) => this.click(event);
      document.fonts.ready.then(() => this.draw(0, true));
      draw();
    }

    draw(glide = 0, remeasure = false) {
      const { chart } = this;
      const layout = chart._fullLayout;
      const listed = chart.layout?.meta?.labels;
      const top = chart.querySelector(".infolayer");
      const isNew = listed !== this.listed;
      if (!top || !layout?._size || !(listed || isNew)) return;
      if (isNew) [this.listed, this.spec] = [listed, listed && JSON.parse(listed)];
      if (isNew || remeasure) [this.widths, this.placed] = [[], []];
      top.querySelector(".word-labels")?.remove();
      if (!listed) return;
      const layer = element("g", { class: "word-labels", "pointer-events": "none" }, top);
      layer.setAttribute("transform", `translate(${layout._size.l},${layout._size.t})`);
      const before = new Map(this.placed.map((label) => [label.n, label]));
      this.placed = this.arrange(layout, before);
      for (const label of this.placed) this.write(label, layer, glide, before.get(label.n));
      if (isNew && this.spec.view && !chart._context.staticPlot) this.offerZoom();
    }

    arrange(layout, before) {
      const { spec, chart } = this;
      const { w: width, h: height } = layout._size;
      const scene = layout.scene?._scene;
      if (scene?.glplot) this.followCamera(scene.glplot);
      else if (!layout.xaxis?.c2l) return [];
      const project = scene ? solidProjection(scene, layout._size) : flatProjection(layout, layout._size);
      const dots = chart._fullData[0];
      const [xs, ys, zs] = spec.rows ? [dots.x, dots.y].map((all) => spec.rows.map((row) => all[row])) : spec.points;
      const zoom = spec.view ? this.zoom() : 1;
      const points = [];
      for (let n = 0; n < xs.length; n++) {
        const style = spec.styles[spec.style[n]];
        if (style.zoom && (zoom < style.zoom[0] || zoom >= style.zoom[1])) continue;
        const [x, y] = project(xs[n], ys[n], zs?.[n]);
        if (!(x >= 0 && x <= width && y >= 0 && y <= height)) continue;
        const last = before.get(n);
        const kept = last && { dx: last.box.x - last.x, dy: last.box.y - last.y, far: last.box.far };
        points.push({ n, x, y, style, before: kept, at: [xs[n], ys[n]] });
      }
      const obstacles = spec.avoid.map(([across, up, r]) => {
        const [x, y] = project(across, up);
        return { x, y, r };
      });
      const buttons = { x: width - BUTTONS.x, y: height - BUTTONS.y, w: BUTTONS.x, h: BUTTONS.y };
      const measure = ({ n, style }) => {
        if (!this.widths[n]) {
          ruler.font = `${style.bold ? 700 : 400} ${style.size}px ${layout.font.family}`;
          this.widths[n] = ruler.measureText(spec.words[n]).width;
        }
        return [this.widths[n] / 2 + (style.boxed ? 6 : 2), style.size * 0.62 + (style.boxed ? 3 : 1)];
      };
      const taken = spec.view && !chart._context.staticPlot ? [buttons] : [];
      return place(points, obstacles, { width, height, measure, most: spec.most, taken });
    }

    write({ n, x, y, box, style }, layer, glide, last) {
      const { font, paper_bgcolor: background } = this.chart._fullLayout;
      const ink = style.colour ?? font.color;
      const group = element("g", { transform: `translate(${box.x},${box.y})` }, layer);
      if (box.far) {
        const { dx, dy } = reach({ x, y }, box);
        const [x1, y1] = [x - box.x, y - box.y];
        element("line", { x1, y1, x2: x1 + dx, y2: y1 + dy, stroke: ink, opacity: 0.6 }, group);
      }
      if (style.boxed) {
        const size = { x: -box.w, y: -box.h, width: 2 * box.w, height: 2 * box.h, rx: 6 };
        element("rect", { ...size, fill: background, "fill-opacity": 0.88, stroke: font.color }, group);
      }
      const halo = { stroke: background, "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
      const text = element("text", { ...halo, dy: "0.33em", "text-anchor": "middle" }, group);
      text.textContent = this.spec.words[n];
      Object.assign(text.style, { fill: ink, fontFamily: font.family, fontSize: `${style.size}px` });
      Object.assign(text.style, { fontWeight: style.bold ? 700 : 400, whiteSpace: "pre" });
      if (!glide) return;
      const moved = (to) => ({ transform: `translate(${to.x}px, ${to.y}px)` });
      group.animate(last ? [moved(last.box), moved(box)] : { opacity: [0, 0, 1] }, glide);
    }

    followCamera(glplot) {
      if (this.glplot === glplot) return;
      const render = (this.glplot = glplot).onrender;
      let seen;
      glplot.onrender = () => {
        render?.();
        const now = JSON.stringify(glplot.cameraParams);
        if (now !== seen) this.draw();
        seen = now;
      };
    }

    // Clicking a label selects its dot, and clicking the name of a region zooms in on it.

    under({ clientX, clientY }) {
      const { _size: size, clickmode } = this.chart._fullLayout;
      if (!this.spec?.clickable || !clickmode.includes("select")) return undefined;
      const corner = this.chart.querySelector(".main-svg").getBoundingClientRect();
      const [x, y] = [clientX - corner.x - size.l, clientY - corner.y - size.t];
      return this.placed.find(({ box, style }) => (style.boxed || !style.centred) && gap(box, x, y) < 0);
    }

    hover(event) {
      const label = this.under(event);
      const area = this.chart.querySelector(".nsewdrag");
      if (area) area.style.cursor = label ? (label.style.boxed ? "zoom-in" : "pointer") : "";
      if (label) Plotly.Fx.unhover(this.chart);
      return !label;
    }

    click(event) {
      const label = event.target.matches(".nsewdrag") && this.under(event);
      if (!label) return;
      if (label.style.boxed) this.magnify(3, label.at);
      else this.chart.emit("plotly_selected", { points: [{ x: label.at[0], y: label.at[1] }] });
    }

    // Zooming by buttons, which a phone and a keyboard can use too.

    ranges = () => [this.chart._fullLayout.xaxis, this.chart._fullLayout.yaxis].map(span);
    show = ([x, y]) => Plotly.relayout(this.chart, { "xaxis.range": [...x], "yaxis.range": [...y] });
    holdsFirst = (ranges) => ranges.every(([low, high], axis) => low < this.first[axis] && this.first[axis] < high);

    get first() {
      return this.spec.points.map((values) => values[0]);
    }

    zoom() {
      const area = ([[a, b], [c, d]]) => (b - a) * (d - c);
      return Math.sqrt(area(this.spec.view.whole) / area(this.ranges()));
    }

    magnify(factor, centre) {
      if (this.zoom() * factor < 1.05) return this.show(this.spec.view.whole);
      const ranges = this.ranges();
      centre ??= factor > 1 && this.holdsFirst(ranges) ? this.first : ranges.map(([a, b]) => (a + b) / 2);
      return this.show(ranges.map(([a, b], axis) => [-1, 1].map((side) => centre[axis] + (side * (b - a)) / 2 / factor)));
    }

    rememberView() {
      if (this.spec?.view) views.set(this.spec.view.name, this.ranges());
    }

    offerZoom() {
      const { chart } = this;
      const kept = views.get(this.spec.view.name);
      if (kept && this.holdsFirst(kept)) requestAnimationFrame(() => chart._fullLayout && this.show(kept));
      chart.querySelector(".zoom-buttons")?.remove();
      const row = chart.querySelector(".svg-container").appendChild(document.createElement("div"));
      const { _size: size, paper_bgcolor: background } = chart._fullLayout;
      row.className = "zoom-buttons";
      row.style.cssText = `position: absolute; right: ${size.r}px; bottom: ${size.b}px; display: flex; gap: 4px`;
      for (const [sign, name, factor] of [["+", "Zoom in", 2], ["−", "Zoom out", 0.5], ["↺", "Whole map", 0]]) {
        const button = row.appendChild(document.createElement("button"));
        Object.assign(button, { textContent: sign, title: name, ariaLabel: name, onclick: () => this.magnify(factor) });
        button.style.cssText = `width: 34px; height: 34px; padding: 0; font-size: 18px; color: inherit;
          background: ${background}; border: 1px solid #8a8f98; border-radius: 6px; cursor: pointer`;
      }
    }
  }

  // A chart gets a new emitter whenever Plotly re-creates it.
  const charts = document.getElementsByClassName("js-plotly-plot");
  const served = new WeakSet();
  const serve = () => {
    for (const chart of charts) {
      if (!chart._ev || served.has(chart._ev)) continue;
      served.add(chart._ev);
      new Labels(chart);
    }
  };
  new MutationObserver(serve).observe(document.body, { childList: true, subtree: true });
  serve();
})();
