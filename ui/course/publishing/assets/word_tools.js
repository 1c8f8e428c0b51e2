// The forms in which students try their own words.
const NEIGHBOURS = 10;
const ANSWERS = 5;
const PROBES_A_SIDE = 5;

const cosineRows = (found) => found.map(({ word, cosine }) => [word, cosine.toFixed(2)]);
const rounded = (value) => String(Number(value.toPrecision(Math.max(3, value.toFixed().length))));

function neighbourMap(data, rows) {
  const plane = principalPlane(rows.map((row) => unitVectors(data)[row]));
  const [x, y] = plane.map((scores) => {
    const [low, high] = [Math.min(...scores), Math.max(...scores)];
    return scores.map((score) => 0.1 + (0.8 * (score - low)) / (high - low || 1));
  });
  const words = rows.map((row) => data.words[row]);
  const axis = (side, title) => ({ side, title, middle: 0.5, ticks: [], labels: [] });
  const styles = [true, false].map((bold) => ({ size: 16, insist: true, bold }));
  return {
    height: 320,
    legend: [],
    axes: [axis("bottom", "Component 1"), axis("left", "Component 2")],
    marks: [{ type: "dots", x, y, size: 10, colour: rows.map((_, n) => (n ? "#2a7fc9" : "#d9730d")), tips: words }],
    labels: { x, y, words, styles, style: rows.map((_, n) => Math.min(n, 1)), most: rows.length },
  };
}

function showNeighbours(place, data, [typed]) {
  const row = rowOf(data, typed);
  const found = nearest(data, unitVectors(data)[row], NEIGHBOURS, [row]);
  addTable(place, `Nearest to “${data.words[row]}”`, ["word", "cosine"], cosineRows(found));
  const title = `A map of the words in the table. It flattens ${data.dim} dimensions to two.`;
  drawChart(add(place, "div"), neighbourMap(data, [row, ...found.map((each) => each.row)]), title);
  add(place, "p", { className: "small", textContent: title });
  return found.length ? `Nearest to “${data.words[row]}” is “${found[0].word}”.` : "The text has no other word.";
}

function showAnalogy(place, data, typed) {
  const rows = typed.map((word) => rowOf(data, word));
  const [answers, withInputs] = [rows, []].map((without) => analogy(data, rows, ANSWERS, without));
  addTable(place, "Without your three words", ["word", "cosine"], cosineRows(answers));
  addTable(place, "With your three words", ["word", "cosine"], cosineRows(withInputs));
  const [a, b, c] = rows.map((row) => data.words[row]);
  return answers.length ? `“${a}” is to “${b}” as “${c}” is to “${answers[0].word}”.` : "The text has no other word.";
}

async function showRatios(place, data, [first, second, probes]) {
  const [a, b, ...given] = [first, second, ...probes.split(/[\s,]+/).filter(Boolean)].map((word) => rowOf(data, word));
  const ratioText = (ratio) => (Number.isNaN(ratio) ? "none" : ratio === Infinity ? "∞" : rounded(ratio));
  const found = await ratios(data, a, b, given, PROBES_A_SIDE);
  const rows = found.map((row) => [row.probe, rounded(row.a), rounded(row.b), ratioText(row.ratio)]);
  const [wordA, wordB] = [data.words[a], data.words[b]];
  place.replaceChildren(); // another look-up may have ended meanwhile
  addTable(place, `P(k | ${wordA}) / P(k | ${wordB})`, ["probe k", `with ${wordA}`, `with ${wordB}`, "ratio"], rows);
  return `A ratio well above 1 points to “${wordA}”, and one well below 1 to “${wordB}”. Small counts may be chance.`;
}

function addWordTool(parent, name, file, fields, show) {
  const tool = add(parent, "details", { className: "tool", ontoggle: () => tool.open && load(file).catch(() => {}) });
  add(tool, "summary", { textContent: name });
  const form = add(tool, "form", { className: "bar" });
  const inputs = fields.map(([label, value, required = true]) => addField(form, label, { value: value ?? "", required }));
  add(form, "button", { textContent: "Look up", className: "primary" });
  const [status, place] = [add(tool, "p", { role: "status" }), add(tool, "div")];
  form.onsubmit = async (event) => {
    event.preventDefault();
    status.textContent = "Loading…";
    place.ariaBusy = "true";
    try {
      const data = await load(file);
      place.replaceChildren();
      status.textContent = await show(place, data, inputs.map((input) => input.value));
      const scope = `Among ${data.words.length.toLocaleString("en")} common words of ${data.of.toLocaleString("en")}.`;
      if (data.words.length < data.of) add(place, "p", { className: "small", textContent: scope });
    } catch (error) {
      status.textContent = error instanceof Refusal ? error.message : NOT_LOADED;
    }
    place.ariaBusy = "false";
  };
}

function drawWordTools(parent, { vectors, counts, model, word, pair, analogy: inputs }) {
  parent.replaceChildren();
  if (!vectors && !counts) return;
  add(parent, "h2", { textContent: "Try your own words" });
  if (vectors) {
    add(parent, "p", { className: "small", textContent: `Model: ${model}` });
    addWordTool(parent, "Nearest words", vectors, [["Word", word]], showNeighbours);
    const fields = ["This word", "is to", "as this word is to what?"].map((label, n) => [label, inputs?.[n]]);
    addWordTool(parent, "Analogy", vectors, fields, showAnalogy);
  }
  const fields = [["First word", pair?.[0]], ["Second word", pair?.[1]], ["Probe words (optional)", "", false]];
  if (counts) addWordTool(parent, "Ratio table", counts, fields, showRatios);
}
