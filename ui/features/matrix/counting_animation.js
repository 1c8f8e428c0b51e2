// Plays the steps that engine/analysis/matrix/counting_steps.py worked out. Words enter the page as text only.
const STEP_MILLISECONDS = 1100;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const number = (value) => String(Math.round(value * 100) / 100);

export default function ({ data, parentElement }) {
  const { words, tokens, rows, line_bounds: bounds, steps } = data;
  const signature = JSON.stringify(data);
  const old = parentElement.querySelector(".walk");
  if (old?.signature === signature) return; // a rerun of the page must not rewind the walk
  old?.remove();

  const root = add(parentElement, "div", { className: "walk", signature });
  const side = add(root, "div", { className: "side" });
  const bar = add(side, "div", { className: "bar" });
  const [play, back, next, end] = ["Play", "Back", "Step", "To the end"].map((textContent) =>
    add(bar, "button", { textContent }),
  );
  const slider = add(side, "input", { type: "range", max: steps.length, ariaLabel: "Steps taken" });
  const spans = bounds.slice(1).flatMap((stop, n) => {
    const line = add(side, "p", { className: "line", dir: "auto" });
    return tokens.slice(bounds[n], stop).map((textContent) => add(line, "span", { textContent }));
  });
  const status = add(side, "p", { role: "status" });

  const table = add(add(root, "div", { className: "scroll" }), "table");
  add(table, "caption", { textContent: "Rows: the centre word. Columns: the words near it." });
  const head = add(table, "tr");
  add(head, "td");
  for (const textContent of words) add(add(head, "th", { scope: "col" }), "span", { textContent });
  const lines = words.map((textContent) => {
    const line = add(table, "tr");
    const label = add(line, "th", { scope: "row", textContent });
    return { label, cells: words.map(() => add(line, "td")) };
  });

  let taken = 0;
  let timer = null;

  function describe(centre, adds, pairs, cells) {
    if (taken === 0) return "The table starts empty. Press Play or Step.";
    const added = adds.map(([place, weight]) => `+${number(weight)}\u00a0at\u00a0“${tokens[place]}”`);
    const last = taken === steps.length ? " That is the whole table." : "";
    return (
      `Step ${taken} of ${steps.length}. The row of “${tokens[centre]}” gets ` +
      `${added.join(", ") || "nothing"}. So far, ${pairs} pairs in ${cells} cells.${last}`
    );
  }

  function show(count) {
    taken = Math.max(0, Math.min(count, steps.length));
    const counts = words.map(() => words.map(() => 0));
    let pairs = 0;
    for (const [centre, adds] of steps.slice(0, taken)) {
      for (const [place, weight] of adds) counts[rows[centre]][rows[place]] += weight;
      pairs += adds.length;
    }
    const [centre, adds] = steps[taken - 1] ?? [-1, []];
    const near = adds.map(([place]) => place);
    spans.forEach((span, place) => {
      const role = place === centre ? "centre" : near.includes(place) ? "context" : "";
      span.className = rows[place] === null ? "rare" : role;
    });
    lines.forEach(({ label, cells }, i) => {
      label.className = i === rows[centre] ? "centre" : "";
      cells.forEach((cell, k) => {
        const fresh = i === rows[centre] && near.some((place) => rows[place] === k);
        cell.textContent = counts[i][k] ? number(counts[i][k]) : "";
        cell.className = fresh ? "context" : counts[i][k] ? "filled" : "";
      });
    });
    status.textContent = describe(centre, adds, pairs, counts.flat().filter(Boolean).length);
    slider.value = taken;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function go(count) {
    pause();
    show(count);
  }

  play.onclick = () => {
    if (timer) return pause();
    show(taken === steps.length ? 1 : taken + 1);
    play.textContent = "Pause";
    timer = setInterval(() => {
      show(taken + 1);
      if (taken === steps.length || !root.isConnected) pause();
    }, STEP_MILLISECONDS);
  };
  back.onclick = () => go(taken - 1);
  next.onclick = () => go(taken + 1);
  end.onclick = () => go(steps.length);
  slider.oninput = () => go(Number(slider.value));
  show(1);
}
