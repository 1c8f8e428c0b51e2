// The light lesson's `results.js` in a live class. `fullViews` has each stop's address in the app.
// Answers wait in local storage until the server has them on its disk.
const POLL_SECONDS = 4;
const RETRY_SECONDS = 4;
const BATCH_CHARACTERS = 20000;
const UNUSABLE = [400, 413]; // sending these again would not help
const PRIVACY =
  "Your teacher can download your name and answers, and may show answers to the class without names.";
const STYLE = `
.class-link { display: inline-block; padding: .3em 0; font-size: .9em }
.class-corner { position: fixed; z-index: 99; inset: auto .5rem .5rem; display: grid; justify-items: end;
  gap: .3rem; pointer-events: none }
.class-status:not(:empty), .class-invitation { padding: .3rem .9rem; border-radius: .8rem; color: white }
.class-status { margin: 0; background: #444 }
.class-invitation { background: #1b5f9e; display: flex; align-items: center; gap: .6rem; pointer-events: auto }
.class-invitation[hidden] { display: none }
.class-invitation :is(a, button) { color: white; background: none; border: 0; font: inherit; padding: .4rem }`;

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const status = make("p", { className: "class-status", role: "status" });
const corner = make("div", { className: "class-corner" }, status);
const knownAs = make("p");

// Where storage is forbidden or full, values last as long as the page.
const unstored = new Map();
function load(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`glovelab-class ${key}`));
  } catch {
    return null;
  }
}
function save(key, value) {
  try {
    localStorage.setItem(`glovelab-class ${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

let lesson, currentName, retry, fading;
let isSending = false;
const outbox = () => load(`outbox ${lesson}`) ?? [];
const setOutbox = (attempts) => save(`outbox ${lesson}`, attempts);

function say(text, seconds) {
  clearTimeout(fading);
  if (status.textContent !== text) status.textContent = text;
  if (seconds) fading = setTimeout(() => (status.textContent = ""), seconds * 1000);
}

async function request(path, options) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), 20000);
  try {
    const reply = await fetch(`../${path}`, { ...options, signal: timeout.signal });
    return { code: reply.status, body: await reply.json().catch(() => null) };
  } catch {
    return { code: 0, body: null };
  } finally {
    clearTimeout(timer);
  }
}

async function flush() {
  if (isSending) return;
  isSending = true;
  clearTimeout(retry);
  let size = 0;
  const batch = outbox().filter((a, n) => (size += JSON.stringify(a).length) < BATCH_CHARACTERS || !n);
  const attempts = batch.map(({ time, ...rest }) => ({ ...rest, age: (Date.now() - time) / 1000 }));
  const name = currentName();
  const { code, body } = await request("class-answers", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ lesson, name, attempts }),
  });
  isSending = false;
  // A Wi-Fi login page can also answer 200, but not with a name.
  const isSaved = code === 200 && typeof body?.name === "string";
  if (!isSaved && !UNUSABLE.includes(code)) {
    const reason =
      body?.error ?? (code === 403 ? "Load this page again, and enter the new join code." : "No connection.");
    if (outbox().length) say(`${reason} Your answers are kept, and will be sent later.`);
    else if (code) say(reason, 10);
    retry = setTimeout(flush, RETRY_SECONDS * 1000 * (1 + Math.random()));
    return;
  }
  setOutbox(outbox().filter((attempt) => !batch.some(({ id }) => id === attempt.id)));
  if (!isSaved) return say(`Not sent. ${body?.error ?? ""}`, 10);
  if (outbox().length || name !== currentName()) return flush();
  knownAs.textContent = body.name ? `Your teacher has your answers under the name ${body.name}.` : "";
  if (!batch.length) say("");
  else say(body.host ? "The host's answers are not counted." : "Sent to your teacher.", 3);
}

function drawClassParts(page) {
  const fullView = make("a", { className: "class-link" }, "Open this view in the full app");
  const point = () => (fullView.href = `../${fullViews[page.currentStop()] ?? ""}`);
  page.onStop(point);
  point();
  document.head.append(make("style", {}, STYLE));
  page.notices.append(fullView, corner);
  page.results.append(knownAs, make("p", { className: "small" }, PRIVACY));
}

function followInvitations(page) {
  let offered = {};
  const link = make("a");
  const dismiss = make("button", { type: "button", ariaLabel: "Dismiss" }, "✕");
  const box = make("div", { className: "class-invitation", hidden: true }, link, dismiss);
  const isHere = () => offered.lesson === lesson && Object.hasOwn(fullViews, offered.stop);
  const finish = () => {
    save("invitation", offered.id);
    box.hidden = true;
  };
  const draw = () => {
    if (isHere() && page.currentStop() === offered.stop) finish();
    box.hidden = !offered.id || offered.id === load("invitation");
    if (box.hidden) return;
    const text = `Join the teacher: ${offered.label}${offered.stop ? "" : " (in the full app)"}`;
    if (link.textContent !== text) link.textContent = text;
    link.href = offered.stop ? `./#${offered.stop}` : `../${offered.address}`;
  };
  dismiss.addEventListener("click", finish);
  link.addEventListener("click", (event) => {
    finish();
    if (!offered.stop) return;
    event.preventDefault();
    if (isHere()) return page.goTo(offered.stop);
    history.replaceState(null, "", link.href); // the class has another lesson, or a new stop
    location.reload();
  });
  page.onStop(draw);
  corner.append(make("div", { ariaLive: "polite" }, box));
  (async function poll() {
    const reply = document.hidden ? null : await request("class-invitation");
    if (reply?.code === 200 && reply.body) offered = reply.body;
    draw();
    setTimeout(poll, POLL_SECONDS * 1000);
  })();
}

window.lessonResults = {
  start(page) {
    lesson = page.record().lesson;
    currentName = () => page.record().name;
    drawClassParts(page);
    followInvitations(page);
    addEventListener("online", flush);
    flush();
  },
  // Only the answer just given is sent, since the others may be from an earlier class.
  send(record, question) {
    if (question) {
      const id = Math.random().toString(36).slice(2, 10);
      setOutbox([...outbox(), { question, id, answer: record.answers[question].at(-1), time: Date.now() }]);
    }
    flush();
  },
};
