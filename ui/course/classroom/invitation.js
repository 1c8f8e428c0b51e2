// Asks whether the teacher's invitation has changed, while the page is in view.
const SECONDS = 4;

export default function ({ data, parentElement, setTriggerValue }) {
  const ask = async () => {
    if (document.hidden) return;
    const answer = await fetch("class-invitation").catch(() => null);
    if (!answer?.ok) return;
    if ((await answer.text()) !== (data ?? "")) setTriggerValue("changed", Date.now());
  };
  // This function runs again with each new tag.
  clearInterval(parentElement.timer);
  parentElement.timer = setInterval(ask, SECONDS * 1000);
  return () => clearInterval(parentElement.timer);
}
