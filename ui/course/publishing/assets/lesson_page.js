// The page of a published lesson. results.js decides what becomes of the student's answers.
const lesson = window.lessonOutline;
const questions = lesson.stops.flatMap((stop) => stop.questions);
const MOST_ATTEMPTS = 20;
const PRACTICE = "These questions are for practice: the answers are in this page, and anyone can read them.";

// An LMS names its learner, so that students who share a computer do not share answers.
const learner = window.lessonResults?.learner?.();
const storageKey = ["glovelab lesson", lesson.id, learner?.id].filter(Boolean).join(" ");
const randomId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const saved = { student: randomId(), name: "", stop: "", answers: {}, drafts: {}, ...learner?.saved };
const own = (table, id) => (Object.hasOwn(table, id) ? table[id] : undefined);
let isStored = true;

// The stored copy is read before each change, since another tab may have added to it.
function update(change = () => {}) {
  try {
    const stored = isStored ? JSON.parse(localStorage.getItem(storageKey)) : null;
    Object.assign(saved, stored, { answers: { ...saved.answers, ...stored?.answers } });
  } catch {} // damaged or blocked: the copy in memory serves
  change();
  try {
    localStorage.setItem(storageKey, JSON.stringify(saved));
  } catch {
    isStored = false;
  }
}

const attemptsAt = (question) => own(saved.answers, question.id) ?? [];

function record() {
  const answers = questions.map((question) => [question.id, attemptsAt(question)]).filter(([, attempts]) => attempts.length);
  const { student, name } = saved;
  return { format: "glovelab-results", version: 1, lesson: lesson.id, student, name, answers: Object.fromEntries(answers) };
}

function score() {
  const marked = questions.filter((question) => question.kind !== "text");
  const right = marked.filter((question) => attemptsAt(question).some((given) => isRight(question, given)));
  const answered = questions.filter((question) => attemptsAt(question).length);
  return { right: right.length, marked: marked.length, answered: answered.length, questions: questions.length };
}

update();
const header = add(document.body, "header", { lang: "en" });
add(header, "p", { className: "lesson-title", textContent: lesson.title, lang: lesson.language, dir: "auto" });
const stopBar = add(header, "nav", { className: "bar", ariaLabel: "Stops" });
const back = add(stopBar, "button", { textContent: "Back", onclick: () => turn(-1) });
const stopList = add(stopBar, "select", { ariaLabel: "Stop", onchange: () => goTo(stopList.value, false) });
const next = add(stopBar, "button", { textContent: "Next", className: "primary", onclick: () => turn(1) });
lesson.stops.forEach((stop, n) => stopList.add(new Option(`${n + 1} of ${lesson.stops.length}. ${stop.title}`, stop.id)));
const main = add(document.body, "main", { lang: "en" });
const notices = add(main, "div", { className: "notices" });
const heading = add(main, "h1", { tabIndex: -1, lang: lesson.language, dir: "auto" });
const [introduction, control, view, questionArea, wordTools] = ["div", "div", "div", "section", "section"].map((tag) => add(main, tag));
const results = add(main, "section", { hidden: !questions.length });
add(results, "h2", { textContent: "Your results" });
const tally = add(results, "p");
if (!learner) {
  const name = addField(results, "Your name", { value: saved.name, maxLength: 60, autocomplete: "name", autocapitalize: "words" });
  name.oninput = () => update(() => (saved.name = name.value.trim()));
  name.onchange = () => window.lessonResults?.send(record());
}

const listeners = [];
let current = null;
let shownEntry = null;

function showTally() {
  const { right, marked, answered } = score();
  const parts = [`You have answered ${answered} of ${questions.length} questions.`];
  if (marked) parts.push(`${right} of the ${marked} that are marked ${right === 1 ? "is" : "are"} right.`);
  parts.push(isStored ? "This browser keeps your answers." : "This browser cannot keep your answers, so a reload would lose them.");
  tally.textContent = parts.join(" ");
}

async function showView(entry) {
  const sameWords = shownEntry && ["vectors", "counts"].every((part) => shownEntry[part] === entry[part]);
  shownEntry = entry;
  if (!sameWords) drawWordTools(wordTools, entry);
  view.ariaBusy = "true";
  if (!view.children.length) add(view, "p", { textContent: "Loading…", className: "loading" });
  const data = await load(entry.view).catch(() => null);
  if (shownEntry !== entry) return;
  view.ariaBusy = "false";
  if (data) return drawView(view, data);
  view.replaceChildren();
  add(view, "p", { textContent: NOT_LOADED, role: "alert" });
  add(view, "button", { textContent: "Try again", onclick: () => showView(entry) });
}

const openingView = (stop) => stop.views.find((entry) => entry.opens);

function drawControl(stop) {
  if (stop.views.length < 2) return;
  const group = add(control, "fieldset", { className: "bar" });
  add(group, "legend", { textContent: stop.control, lang: lesson.language });
  for (const entry of stop.views) {
    const label = add(group, "label", { className: "option" });
    add(label, "input", { type: "radio", name: "control", checked: !!entry.opens, onchange: () => showView(entry) });
    label.append(entry.label);
  }
}

function keepAnswer(question, given) {
  update(() => {
    const earlier = attemptsAt(question);
    const isRepeated = JSON.stringify(earlier.at(-1)) === JSON.stringify(given);
    if (!isRepeated) saved.answers[question.id] = [...earlier.slice(0, MOST_ATTEMPTS - 1), given];
    delete saved.drafts[question.id];
  });
  showTally();
  window.lessonResults?.send(record(), question.id);
}

function drawQuestions(stop) {
  if (!stop.questions.length) return;
  add(questionArea, "h2", { textContent: stop.questions.length > 1 ? "Questions" : "Question" });
  for (const question of stop.questions) {
    drawQuestion(questionArea, question, {
      attempts: attemptsAt(question),
      draft: own(saved.drafts, question.id),
      language: lesson.language,
      keep: (given) => keepAnswer(question, given),
      keepDraft: (given) => update(() => (saved.drafts[question.id] = given)),
    });
  }
  add(questionArea, "p", { className: "small", textContent: PRACTICE });
}

function showStop(stop) {
  const place = lesson.stops.indexOf(stop);
  [current, shownEntry] = [stop, null];
  update(() => (saved.stop = stop.id));
  heading.textContent = stop.title || `Stop ${place + 1}`;
  document.title = `${heading.textContent} · ${lesson.title}`;
  stopList.value = stop.id;
  [back.disabled, next.disabled] = [place === 0, place === lesson.stops.length - 1];
  for (const part of [introduction, control, view, questionArea]) part.replaceChildren();
  addMarkdown(introduction, stop.html, { lang: lesson.language, className: "introduction" });
  drawControl(stop);
  drawQuestions(stop);
  showTally();
  scrollTo(0, 0);
  // What may be wanted next is loaded only once this view is drawn.
  const soon = [...lesson.stops.slice(place + 1, place + 2).map(openingView), ...stop.views];
  showView(openingView(stop)).then(() => soon.forEach((entry) => load(entry.view).catch(() => {})));
  for (const listener of listeners) listener(stop.id);
}

const findStop = (id) => lesson.stops.find((stop) => stop.id === id);

function goTo(id, movesFocus = true) {
  const stop = findStop(id);
  if (!stop || stop === current) return;
  showStop(stop);
  location.hash = id;
  if (movesFocus) heading.focus({ preventScroll: true });
}

function turn(steps) {
  const button = steps < 0 ? back : next;
  goTo(lesson.stops[lesson.stops.indexOf(current) + steps]?.id, document.activeElement !== button);
  if (button.disabled) heading.focus({ preventScroll: true });
}

addEventListener("hashchange", () => goTo(location.hash.slice(1)));
addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isFree = [document.body, heading, back, next].includes(event.target);
  if (steps && isFree && !event.altKey && !event.metaKey && !event.ctrlKey) turn(steps);
});

showStop(findStop(location.hash.slice(1)) ?? findStop(saved.stop) ?? lesson.stops[0]);
history.replaceState(null, "", `#${current.id}`);
window.lessonResults?.start({
  goTo,
  currentStop: () => current.id,
  onStop: (listener) => listeners.push(listener),
  stops: lesson.stops.map(({ id, title }) => ({ id, title })),
  record,
  score,
  notices,
  results,
});
