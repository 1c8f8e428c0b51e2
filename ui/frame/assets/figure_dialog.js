// The camera button of a chart opens this dialog, which saves the chart as a figure for a paper.
// It is built at the click and sends nothing to the server, so it also works in a report.
(() => {
  const CAMERA = '.modebar-btn[data-title^="Download"]';
  const STYLE = `
    .js-plotly-plot .plotly .modebar .modebar-group:has(${CAMERA}) { opacity: 1 !important; }
    .js-plotly-plot .plotly ${CAMERA} { display: inline-flex; align-items: center; gap: 4px; width: auto !important; color: inherit; }
    .js-plotly-plot .plotly ${CAMERA}::after {
      all: unset; content: "Save figure"; font-size: 13px; white-space: nowrap; opacity: 0.8 !important; }
    .js-plotly-plot .plotly ${CAMERA}::before { display: none !important; }
    .figure-dialog { width: min(70rem, 96vw); max-width: none; box-sizing: border-box; padding: 1rem 1.2rem; border: 0;
      border-radius: 0.6rem; color-scheme: light; background: white; color: #262a31; font: 14px/1.35 system-ui, sans-serif; }
    .figure-dialog::backdrop { background: rgb(0 0 0 / 0.5); }
    .figure-dialog form { display: flex; flex-wrap: wrap; gap: 1rem 1.4rem; align-items: start; }
    .figure-dialog h2 { font: bold 18px system-ui, sans-serif; margin: 0; padding: 0; border: 0; }
    .figure-dialog .fields { flex: 1 1 18rem; display: grid; gap: 0.45rem; }
    .figure-dialog .result { flex: 2.2 1 22rem; min-width: 0; position: sticky; top: 0; }
    .figure-dialog .row { display: flex; gap: 0.6rem; align-items: center; }
    .figure-dialog :is(textarea, input:not([type="checkbox"])) { display: block; width: 100%; box-sizing: border-box;
      padding: 0.2rem 0.4rem; font: inherit; border: 1px solid #8a8f98; border-radius: 0.3rem; }
    .figure-dialog .fields .row label { flex: 1; }
    .figure-dialog button { padding: 0.4rem 0.9rem; font: inherit; border: 1px solid #1f6fb5; border-radius: 0.4rem;
      background: white; color: inherit; cursor: pointer; }
    .figure-dialog button[value] { background: #1f6fb5; color: white; }
    .figure-dialog p { margin: 0.6rem 0; font: inherit; }
    .figure-dialog img { max-width: 100%; max-height: 74vh; outline: 1px solid #c5c9cf; }
    .figure-dialog img:not([src]) { display: none; }`;
  const FORM = `<form>
    <div class="fields">
      <h2>Save this figure</h2>
      <div class="row">
        <label>Width (cm)<input name="width" type="number" min="5" max="40" step="any" required></label>
        <label>Height (cm)<input name="height" type="number" min="3" max="60" step="any" placeholder="to fit"></label>
        <label>Text (pt)<input name="points" type="number" min="5" max="24" step="any" required></label>
      </div>
      <label><input name="greyscale" type="checkbox"> Greyscale, with dashes and markers</label>
      <label>Title<textarea name="title" rows="2" maxlength="400" dir="auto"></textarea></label>
      <label class="note">Note under the figure<textarea name="note" rows="2" maxlength="1000" dir="auto"></textarea></label>
    </div>
    <div class="result">
      <div class="row">
        <button type="button" value="png">Save PNG (300 dpi)</button>
        <button type="button" value="svg">Save SVG</button>
        <button type="button" name="close" style="margin-left: auto">Close</button>
      </div>
      <p role="status">Drawing…</p>
      <img alt="Preview of the figure">
    </div>
  </form>`;
  const PAUSE = 250; // milliseconds after a keystroke, before the preview is drawn

  // Until the tab is closed, all figures share a format, and each chart keeps its rewording.
  const format = { width: 17, points: 8, greyscale: false };
  const rewordings = new Map();

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  document.head.append(make("style", { textContent: STYLE }));

  class FigureDialog {
    constructor(chart) {
      // A page may draw the chart again, or drop it, while the dialog is open.
      const { data, layout, _fullData, _fullLayout } = chart;
      this.chart = { data, layout, _fullData, _fullLayout };
      this.fileName = chart._context.toImageButtonOptions.filename ?? "figure";
      this.dialog = make("dialog", { className: "figure-dialog", ariaLabel: "Save this figure", innerHTML: FORM });
      this.form = this.dialog.querySelector("form");
      this.fields = this.form.elements;
      this.fill();
      this.form.oninput = () => {
        this.remember();
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.preview(), PAUSE);
      };
      for (const button of this.form.querySelectorAll("button[value]"))
        button.onclick = (event) => event.detail < 2 && this.save(button.value);
      this.fields.close.onclick = () => this.dialog.close();
      this.dialog.onclose = () => this.dialog.remove();
      this.dialog.onkeydown = (event) => event.stopPropagation(); // Streamlit has keys of its own
      document.body.append(this.dialog);
      this.dialog.showModal();
      this.preview();
    }

    fill() {
      const { fields, chart } = this;
      const { title, source } = chart.layout.meta;
      const frame = chart._fullLayout.sliders?.map((s) => `${s.currentvalue.prefix}${s.steps[s.active].label}.`) ?? [];
      this.labels = figureStyle.labelsOf(chart);
      for (const { kind, path, text } of this.labels) {
        const row = make("label", { textContent: kind });
        row.append(make("input", { name: path, defaultValue: text, maxLength: 200, dir: "auto" }));
        this.form.querySelector(".note").before(row);
      }
      [fields.title.value, fields.note.value] = [title, [...frame, source].join(" ")];
      [fields.width.value, fields.points.value, fields.greyscale.checked] = [format.width, format.points, format.greyscale];
      this.key = JSON.stringify([title, source, this.labels]);
      for (const [name, value] of rewordings.get(this.key) ?? []) fields[name].value = value;
    }

    remember() {
      rewordings.set(this.key, [...new FormData(this.form)].filter(([name]) => !(name in format)));
    }

    options() {
      const { fields } = this;
      const wrong = this.form.querySelector("input:invalid");
      if (wrong) throw new Error(`${wrong.labels[0].textContent} must be from ${wrong.min} to ${wrong.max}.`);
      const text = (name) => fields[name].value.replace(/[\0-\x1f]/g, " "); // XML allows no control characters
      Object.assign(format, {
        width: fields.width.valueAsNumber,
        points: fields.points.valueAsNumber,
        greyscale: fields.greyscale.checked,
      });
      const labels = this.labels.map(({ path }) => ({ path, text: text(path) }));
      return { ...format, labels, title: text("title"), note: text("note"), height: Number(fields.height.value) };
    }

    // Resolves to the drawing, or to nothing if the dialog says why there is none.
    async preview() {
      const [status, image] = ["[role=status]", "img"].map((selector) => this.form.querySelector(selector));
      const turn = (this.turn = {});
      const show = (message, drawing) => {
        if (turn !== this.turn) return;
        URL.revokeObjectURL(image.src);
        if (drawing) image.src = URL.createObjectURL(drawing.file);
        else image.removeAttribute("src");
        status.textContent = message;
      };
      try {
        const drawing = await figureImage.svg(this.chart, this.options());
        const dots = [drawing.width, drawing.height].map((cm) => figureImage.pixels(cm).toLocaleString("en"));
        show(`${drawing.width} × ${drawing.height} cm; the PNG has ${dots.join(" × ")} pixels.`, drawing);
        return drawing;
      } catch (error) {
        show(error.message);
        return undefined;
      }
    }

    async save(kind) {
      clearTimeout(this.timer);
      const drawing = await this.preview();
      if (!drawing) return;
      const file = kind === "png" ? await figureImage.png(drawing) : drawing.file;
      const link = make("a", { href: URL.createObjectURL(file), download: `${this.fileName}.${kind}` });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }
  }

  // Plotly names the button after its own action, which a screen reader would announce.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(CAMERA)) target.ariaLabel = "Save figure";
  });

  document.addEventListener("click", (event) => {
    const path = event.composedPath();
    const chart = path.find((node) => node.matches?.(".js-plotly-plot"));
    if (!path.some((node) => node.matches?.(CAMERA)) || !chart?.layout.meta?.title) return;
    event.stopPropagation();
    if (!document.querySelector(".figure-dialog")) new FigureDialog(chart);
  }, true);
})();
