// Everything that the app knows about Streamlit's HTML and its use of the browser's history.
// Other scripts say `streamlit.main`, and style sheets say `:--main`. Prefer the class that
// `key=` gives an element, which is public. static_assets.py reads this table, one entry a line.
window.streamlit = {
  running: ':is([data-test-script-state="running"], [data-test-script-state="rerunRequested"])',
  header: '[data-testid="stHeader"]',
  main: '[data-testid="stMain"]',
  mainContent: '[data-testid="stMainBlockContainer"]',
  sidebar: '[data-testid="stSidebar"]',
  sidebarHeader: '[data-testid="stSidebarHeader"]',
  sidebarScroller: '[data-testid="stSidebarContent"]',
  sidebarContent: '[data-testid="stSidebarUserContent"]',
  stack: '[data-testid="stVerticalBlock"]',
  row: '[data-testid="stHorizontalBlock"]',
  containerWrapper: '[data-testid="stLayoutWrapper"]',
  element: '[data-testid="stElementContainer"]',
  markdown: '[data-testid="stMarkdownContainer"]',
  caption: '[data-testid="stCaptionContainer"]',
  chart: '[data-testid="stPlotlyChart"]',
  table: '[data-testid="stDataFrame"]',
  toolbar: '[data-testid="stElementToolbar"]',
  progress: '[data-testid="stProgress"]',
  pageLink: '[data-testid="stPageLink"] a',
  form: '[data-testid="stForm"]',
  textBox: '[data-testid="stTextInput"] input',
  numberBox: '[data-testid="stNumberInput"] input',
  buttonGroup: '[data-testid="stButtonGroup"]',
  selected: '[data-selected="true"]',
  primaryButton: 'button[kind^="primary"]',
  submitButton: '[data-testid="stFormSubmitButton"] button',
  downloadButton: '[data-testid="stDownloadButton"] button',
};

// The event "runstatechange" tells that the Python script has started or ended.
new MutationObserver(() => window.dispatchEvent(new Event("runstatechange")))
  .observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });

// One action by the user makes one entry in the history. Streamlit makes two for a move to another
// page (the parameters, then the path), and one whenever a page completes its own address.
// The event "addresschange" follows every change of the address.
let hasActed = false;
for (const action of ["click", "pointerup", "keydown", "change", "drop"]) {
  window.addEventListener(action, () => (hasActed = true), true);
}

const announce = () => window.dispatchEvent(new Event("addresschange"));
const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
history.replaceState = (...entry) => {
  replace(...entry);
  announce();
};
history.pushState = (...entry) => {
  (hasActed ? push : replace)(...entry);
  hasActed = false;
  announce();
};
window.addEventListener("popstate", () => {
  hasActed = false;
  announce();
});
