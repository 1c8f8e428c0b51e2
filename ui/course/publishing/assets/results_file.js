// Without a server or an LMS, a student hands in a file, which the teacher drops on the Host page.
window.lessonResults = {
  send() {},
  start(page) {
    const button = Object.assign(document.createElement("button"), { textContent: "Download my results" });
    const status = Object.assign(document.createElement("p"), { role: "status" });
    page.results.append(button, status);
    button.onclick = () => {
      const record = page.record();
      if (!record.name) {
        status.textContent = "Type your name first, so that your teacher knows whose results these are.";
        return page.results.querySelector("input").focus();
      }
      const href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }));
      const download = `results-${record.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`;
      Object.assign(document.createElement("a"), { href, download }).click();
      status.textContent = "Hand this file in to your teacher. Nothing has been sent.";
    };
  },
};
