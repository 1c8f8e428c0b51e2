// Draws the blocks of recording/view_blocks.py. Their HTML was rendered from Markdown in Python.
function addFigure(parent, { title, description }, draw) {
  const figure = add(parent, "figure");
  add(figure, "figcaption", { textContent: title, dir: "auto" });
  draw(add(figure, "div"));
  const list = add(addFold(figure, "This figure in words"), "ul");
  for (const textContent of description) add(list, "li", { textContent, dir: "auto" });
}

async function drawWithPlotly(place, { plotly, title }) {
  Object.assign(place, { role: "img", ariaLabel: title, textContent: "Loading the figure…" });
  try {
    await load("plotly");
  } catch {
    place.textContent = NOT_LOADED;
    return;
  }
  place.textContent = "";
  // Plotly's usual buttons include an upload to its cloud.
  const config = { displayModeBar: false, responsive: true };
  if (place.isConnected) Plotly.newPlot(place, { ...structuredClone(plotly), config });
}

function addRecordedTable(parent, { title, columns, rows, size: [length, breadth] }) {
  const cuts = [
    length > rows.length && `the first ${rows.length} of ${length.toLocaleString("en")} rows`,
    breadth > columns.length && `the first ${columns.length} of ${breadth} columns`,
  ];
  const caption = [title.charAt(0).toUpperCase() + title.slice(1), ...cuts].filter(Boolean).join(", ");
  addTable(parent, caption, columns, rows);
}

function addFold(parent, textContent) {
  const fold = add(parent, "details");
  add(fold, "summary", { textContent });
  return fold;
}

function addMarkdown(parent, html, properties = {}) {
  const block = add(parent, "div", { innerHTML: html, dir: "auto", ...properties });
  // A wide formula scrolls, so the keyboard must be able to reach it.
  for (const formula of block.querySelectorAll("div.math")) formula.tabIndex = 0;
  return block;
}

function drawView(parent, { blocks, source, player }) {
  parent.replaceChildren();
  for (const block of blocks) {
    if (block.html) addMarkdown(parent, block.html);
    else if (block.table) addRecordedTable(block.folded ? addFold(parent, "Show the lines") : parent, block.table);
    else if (block.chart) addFigure(parent, block, (place) => drawChart(place, block.chart, block.title));
    else if (block.plotly) addFigure(parent, block, (place) => drawWithPlotly(place, block));
    else if (block.animation) {
      const parentElement = add(parent, "div", { className: "animation" }).attachShadow({ mode: "open" });
      add(parentElement, "style", { textContent: block.style });
      player()({ data: block.animation, parentElement });
    }
  }
  if (blocks.length) add(parent, "p", { className: "small", textContent: `Data: ${source}` });
}
