// Asks for the teacher's invitation while the page is in view, and shows the link to it until it
// is followed or dismissed. The light lesson uses the same key in local storage.
const SECONDS = 4;
const NO_CLASS = 204;
const DONE = "glovelab-class invitation";
const box = Object.assign(document.createElement("div"), { className: "invitation", role: "status" });
const link = document.createElement("a");
const dismiss = Object.assign(document.createElement("button"), { textContent: "✕", ariaLabel: "Dismiss" });
box.append(link, dismiss);
let offered = {};
let done;

function finish() {
  done = JSON.stringify(offered.id);
  setTimeout(() => box.remove()); // later, or the browser would not follow the link
  try {
    localStorage.setItem(DONE, done);
  } catch {} // without storage, it is remembered until the next load
}
link.addEventListener("click", finish);
dismiss.addEventListener("click", finish);

function isDone() {
  try {
    done = localStorage.getItem(DONE) ?? done;
  } catch {}
  return done === JSON.stringify(offered.id);
}

function isThere() {
  const mine = new URLSearchParams(location.search);
  const wanted = [...new URLSearchParams(link.search)];
  return link.pathname === location.pathname && wanted.every(([name, value]) => mine.get(name) === value);
}

async function ask() {
  if (document.hidden) return;
  const answer = await fetch("class-invitation").catch(() => null);
  if (answer?.status === NO_CLASS) return clearInterval(timer);
  if (!answer?.ok) return;
  offered = await answer.json();
  if (!offered.id || isDone()) return box.remove();
  link.href = offered.address;
  if (isThere()) return finish();
  const text = `Join the teacher: ${offered.label}`;
  if (link.textContent !== text) link.textContent = text;
  if (!box.isConnected) document.body.append(box);
}

const timer = setInterval(ask, SECONDS * 1000);
ask();
