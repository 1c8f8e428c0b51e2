// Asks for the teacher's invitation while the page is in view, and shows the link to it.
const SECONDS = 4;
const NO_CLASS = 204;
const link = document.createElement("a");
link.className = "invitation";
link.textContent = "Join the teacher";
link.addEventListener("click", () => setTimeout(() => link.remove()));

function isThere() {
  const mine = new URLSearchParams(location.search);
  const offered = [...new URLSearchParams(link.search)];
  return link.pathname === location.pathname && offered.every(([name, value]) => mine.get(name) === value);
}

async function ask() {
  if (document.hidden) return;
  const answer = await fetch("class-invitation").catch(() => null);
  if (answer?.status === NO_CLASS) return clearInterval(timer);
  if (!answer?.ok) return;
  const address = await answer.text();
  link.href = address;
  if (!address || isThere()) link.remove();
  else if (!link.isConnected) document.body.append(link);
}

const timer = setInterval(ask, SECONDS * 1000);
ask();
