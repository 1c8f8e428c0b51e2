// Making elements, and loading data. Text from a corpus enters the page as text only.
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addSvg(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  if (text) element.textContent = text;
  return element;
}

function addField(parent, label, properties = {}, tag = "input") {
  const plainWords = { autocapitalize: "off", autocomplete: "off", spellcheck: false, dir: "auto" };
  return add(add(parent, "label", { className: "field", textContent: label }), tag, {
    ...plainWords,
    ...properties,
  });
}

function addTable(parent, caption, columns, rows) {
  const box = add(parent, "div", { className: "table", tabIndex: 0, role: "group", ariaLabel: caption });
  const table = add(box, "table");
  add(table, "caption", { textContent: caption });
  const head = add(add(table, "thead"), "tr");
  for (const name of columns) add(head, name ? "th" : "td", { textContent: name, scope: "col" });
  const body = add(table, "tbody");
  for (const row of rows) {
    const line = add(body, "tr");
    for (const textContent of row) add(line, "td", { textContent, dir: "auto", className: textContent.length > 20 ? "long" : "" });
  }
}

// Data files are plain scripts that call `receive`, since a page opened as a file cannot fetch.
const received = new Map();
const loading = new Map();
window.gloveLab = { receive: (name, data, player) => received.set(name, { ...data, player }) };

async function load(name) {
  if (!received.has(name) && !loading.has(name)) {
    const ask = (onload, onerror) => add(document.head, "script", { src: `data/${name}.js`, onload, onerror });
    loading.set(name, new Promise(ask).finally(() => loading.delete(name)));
  }
  await loading.get(name);
  if (!received.has(name)) throw new Error(`${name} is damaged`);
  return received.get(name);
}

const NOT_LOADED = "This part could not be loaded. Check your connection, and try again.";
