// The page of one exported view. Its data follows in the same file.
addEventListener("DOMContentLoaded", () => {
  const view = received.get("view");
  const main = add(document.body, "main");
  add(main, "h1", { textContent: view.title, dir: "auto" });
  drawView(add(main, "div"), view);
});
