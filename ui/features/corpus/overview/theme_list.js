// Words and names enter the page as text only.
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

export default function ({ data, parentElement, setTriggerValue }) {
  const signature = JSON.stringify(data);
  const shown = parentElement.querySelector(".themes");
  if (shown?.signature === signature) return;

  const link = ([word, query]) => {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      setTriggerValue("query", query);
    };
    return make("a", { href: data.address + encodeURIComponent(query), dir: "auto", onclick }, word);
  };
  const largest = Math.max(...data.rows.map((row) => row.share));
  const rows = data.rows.map(({ colour, share, name, words }, index) => {
    const number = index + 1;
    const percent = share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
    const open = make(
      "button",
      { ariaLabel: `Read theme ${number}`, onclick: () => setTriggerValue("open", number) },
      "Read",
    );
    const bar = make("span", { className: "share" }, make("b", {}, `${number}`), percent);
    bar.style.setProperty("--colour", colour);
    bar.style.setProperty("--length", `${(100 * share) / largest}%`);
    const named = name ? [make("b", { dir: "auto" }, name)] : [];
    return make("li", {}, bar, make("span", { className: "words" }, ...named, ...words.map(link)), open);
  });
  shown?.remove();
  parentElement.append(make("ul", { className: "themes", signature }, ...rows));
}
