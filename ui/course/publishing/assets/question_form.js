// One question. `attempts` are its earlier answers, and `keep(given)` stores a new one.
const MOST_CHARACTERS = { number: 100, word: 100, text: 1000 };

function addAnswerFields(parent, { id, kind, options }, last, language) {
  if (!options.length || kind in MOST_CHARACTERS) {
    const label = { number: "Your number", word: "Your word", text: "Your answer" }[kind];
    const properties = { value: String(last ?? ""), maxLength: MOST_CHARACTERS[kind] };
    const field = addField(parent, label, properties, kind === "text" ? "textarea" : "input");
    return () => field.value.trim();
  }
  const type = kind === "choice" ? "radio" : "checkbox";
  const boxes = options.map(([value, html]) => {
    const label = add(parent, "label", { className: "option", lang: language });
    const input = add(label, "input", { type, name: id, value, checked: [last].flat().includes(value) });
    addMarkdown(label, html);
    return input;
  });
  if (kind === "choices") add(parent, "p", { className: "small", textContent: "Tick all that are true." });
  const ticked = () => boxes.filter((input) => input.checked).map((input) => input.value);
  return () => (kind === "choice" ? (ticked()[0] ?? "") : ticked());
}

function drawQuestion(parent, question, { attempts, draft, language, keep, keepDraft }) {
  const group = add(parent, "div", { className: "question", role: "group" });
  const form = add(group, "form");
  const prompt = addMarkdown(form, question.prompt, { id: `prompt-${question.id}`, lang: language });
  group.setAttribute("aria-labelledby", prompt.id);
  const read = addAnswerFields(form, question, draft ?? attempts.at(-1), language);
  add(form, "button", { textContent: question.kind === "text" ? "Save" : "Check", className: "primary" });
  const status = add(form, "div", { role: "status" });

  function respond(given) {
    const right = isRight(question, given);
    const verdict = right === null ? "Saved. This answer is not marked." : right ? "✓ Right." : "✗ Not yet.";
    status.replaceChildren();
    add(status, "p", { className: "verdict", textContent: verdict });
    addMarkdown(status, right === false ? question.hint : question.explanation, { lang: language });
  }

  form.oninput = () => {
    status.replaceChildren();
    keepDraft(read());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = read();
    if (!given.length) status.textContent = "Give an answer first.";
    else if (question.kind === "number" && !possibleValues(given).length) status.textContent = "Type a number, such as 0.5 or 1/2.";
    else {
      keep(given);
      respond(given);
    }
  };
  if (attempts.length && draft === undefined) respond(attempts.at(-1));
}
