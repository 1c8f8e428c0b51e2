// Draws the page of lines that kwic_table.py sends. Text enters the page as text only.
const SHORT_LINE = 50; // characters, which fit on one row even in a narrow column

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addMarked(parent, pieces) {
  pieces.forEach((textContent, n) => add(parent, n % 2 ? "mark" : "span", { textContent }));
}

// The text furthest from the match gives way first, so a marked context word stays in view.
function addSide(line, name, pieces) {
  const side = add(line, "span", { className: `side ${name}` });
  const outer = name === "left" ? 0 : pieces.length - 1;
  pieces.forEach((textContent, n) => {
    if (n % 2) return add(side, "mark", { className: "context", textContent });
    const part = add(side, "span", { className: n === outer ? "outer" : "inner" });
    return add(part, "span", { textContent });
  });
}

function addHead(root, data, act) {
  const dir = 2 * data.rows.filter((row) => row.dir === "rtl").length > data.rows.length ? "rtl" : "ltr";
  const [before, after] = dir === "rtl" ? ["Right", "Left"] : ["Left", "Right"];
  const head = add(root, "div", { className: "row head", role: "group", ariaLabel: "Sort the lines" });
  const sides = add(head, "div", { className: "text", dir });
  const sorts = [
    [sides, "left", before, `the words to the ${before.toLowerCase()}`],
    [sides, "match", "Match", "the match"],
    [sides, "right", after, `the words to the ${after.toLowerCase()}`],
    [head, "position", data.given, data.given.toLowerCase()],
  ];
  for (const [parent, order, textContent, by] of sorts) {
    const ariaPressed = String(order === data.order);
    const title = `Sort by ${by}`;
    const button = add(parent, "button", { textContent, title, ariaLabel: title, ariaPressed });
    Object.assign(button, { name: order, dir: "ltr", onclick: () => act({ order }) });
  }
}

function addPassage(root, { pieces, dir, facts, more, offers, position }, act) {
  const box = add(root, "div", { className: "passage", role: "region", ariaLabel: "The passage" });
  addMarked(add(box, "p", { dir, tabIndex: 0 }), pieces);
  const foot = add(box, "footer");
  for (const textContent of facts) add(foot, "small", { textContent, dir: "auto" });
  if (more) add(foot, "button", { textContent: "More text", name: "more", onclick: () => act({ more }) });
  for (const offer of offers) {
    const onclick = (event) => event.detail < 2 && act({ offer, position });
    add(foot, "button", { textContent: offer, name: offer, className: "offer", onclick });
  }
}

function addPager(root, { start, size, total, range }, turn) {
  const pager = add(root, "nav", { ariaLabel: "Pages of lines" });
  const step = (name, textContent, by, isEnd) => {
    const [ariaDisabled, onclick] = [String(isEnd), () => turn(start + by)];
    add(pager, "button", { name, textContent, ariaLabel: name, ariaDisabled, onclick });
  };
  if (start > 0 || total > size) {
    const pages = Math.ceil(total / size);
    step("Previous page", "‹", -size, start === 0);
    const box = add(pager, "input", { name: "page", type: "number", ariaLabel: "Page", min: 1, max: pages });
    box.style.width = `${String(pages).length + 2}ch`;
    box.value = Math.floor(start / size) + 1;
    box.onchange = () => turn(size * (Math.min(Math.round(box.value), pages) - 1));
    step("Next page", "›", size, start + size >= total);
    add(pager, "span", { textContent: range, role: "status" });
  }
  add(pager, "span", { textContent: "Click a line to read more", className: "tip" });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const signature = JSON.stringify(data);
  const old = parentElement.querySelector(".quoted");
  if (old?.signature === signature) return;
  const focused = parentElement.activeElement;
  old?.remove();

  const act = (action) => setTriggerValue("act", action);
  const turn = (start) => start < data.total && act({ start: Math.max(start, 0) });
  const root = add(parentElement, "div", { className: "quoted", signature });
  root.classList.toggle("weights", data.weights);
  const long = data.rows.filter((row) => [...row.left, ...row.right].join("").length > SHORT_LINE);
  root.classList.toggle("long", 2 * long.length >= data.rows.length);
  const grid = add(root, "div", { className: "grid" });
  addHead(grid, data, act);
  const lines = data.rows.map((row, n) => {
    const isOpen = n === data.opened;
    const line = add(grid, "button", { className: "row line", name: `line ${n}`, tabIndex: -1 });
    line.ariaExpanded = String(isOpen);
    const text = add(line, "span", { className: "text", dir: row.dir });
    addSide(text, "left", row.left);
    add(text, "mark", { textContent: row.match, className: "match" });
    addSide(text, "right", row.right);
    add(line, "small", { textContent: row.source, title: row.source, dir: "auto" });
    line.onclick = (event) => event.detail < 2 && act({ open: isOpen ? null : n });
    if (isOpen && data.passage) addPassage(grid, data.passage, act);
    return line;
  });
  addPager(root, data, turn);

  // The lines are one stop for Tab, and the arrows move among them.
  const moveTo = (line) => {
    for (const other of lines) other.tabIndex = other === line ? 0 : -1;
    return line;
  };
  moveTo(lines[data.opened] ?? lines[0]);
  grid.onkeydown = (event) => {
    const n = lines.indexOf(event.target);
    const to = { ArrowUp: n - 1, ArrowDown: n + 1, Home: 0, End: lines.length - 1 }[event.key];
    const by = { PageUp: -1, ArrowLeft: -1, PageDown: 1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") act({ open: null });
    if (n < 0 || event.altKey || event.metaKey || (to === undefined && !by)) return;
    event.preventDefault();
    if (by) turn(data.start + by * data.size);
    else if (lines[to]) moveTo(lines[to]).focus();
  };
  if (focused) {
    const same = [...root.querySelectorAll("[name]")].find((each) => each.name === focused.name);
    const target = same ?? lines[data.opened ?? old?.opened] ?? lines.at(-1);
    (lines.includes(target) ? moveTo(target) : target).focus({ preventScroll: true });
  }
  root.opened = data.opened;
  const passage = root.querySelector(".passage p");
  if (passage) {
    passage.scrollTop = passage.querySelector("mark").offsetTop - passage.clientHeight / 2;
    if (focused) passage.parentElement.scrollIntoView({ block: "nearest" });
  }
}
