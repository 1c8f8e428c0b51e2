// Real links, so that they open in another tab too. Words enter the page as text only.
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const signature = JSON.stringify(data);
  const old = parentElement.querySelector(".links");
  if (old?.signature === signature) return; // a rerun must not move the keyboard focus
  old?.remove();

  const root = add(parentElement, "p", { className: "links", signature });
  if (data.label) add(root, "b", { textContent: data.label, dir: "auto" });
  for (const [word, query, note] of data.links) {
    const item = add(root, "span");
    const href = data.address + encodeURIComponent(query);
    add(item, "a", { textContent: word, href, dir: "auto" }).onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      setTriggerValue("query", query);
    };
    if (note) add(item, "small", { textContent: note });
  }
}
