// Reports a student's score and place to an LMS, through the SCORM 1.2 runtime.
(() => {
  const MOST_SUSPEND_DATA = 4096;

  function findRuntime(start) {
    for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
      try {
        if (frame.API) return frame.API;
      } catch {} // a frame of another site
    }
    return null;
  }

  const lms = findRuntime(window) ?? findRuntime(window.opener);
  if (String(lms?.LMSInitialize("")) !== "true") return; // results are then handed in as a file

  const get = (name) => lms.LMSGetValue(`cmi.${name}`);
  const set = (name, value) => lms.LMSSetValue(`cmi.${name}`, String(value));
  const began = Date.now();
  const visited = new Set();
  let page;
  let isFinished = false;

  // The last answers, for another device. The longest are left out if the LMS has no room.
  function suspendData(answers) {
    const last = Object.entries(answers).map(([id, attempts]) => [id, attempts.slice(-1)]);
    last.sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
    const text = () => JSON.stringify(Object.fromEntries(last));
    while (text().length > MOST_SUSPEND_DATA) last.pop();
    return text();
  }

  function report() {
    if (isFinished) return;
    const { right, marked, answered, questions } = page.score();
    if (marked && answered) {
      set("core.score.min", 0);
      set("core.score.max", 100);
      set("core.score.raw", Math.max(Math.round((100 * right) / marked), Number(get("core.score.raw")) || 0));
    }
    const isDone = questions ? answered === questions : visited.has(page.stops.at(-1).id);
    if (isDone) set("core.lesson_status", "completed");
    else if (get("core.lesson_status") === "not attempted") set("core.lesson_status", "incomplete");
    set("core.lesson_location", page.currentStop());
    set("suspend_data", suspendData(page.record().answers));
    set("core.exit", "suspend");
    const isKept = String(lms.LMSCommit("")) === "true";
    page.notices.textContent = isKept ? "" : "Your course site did not take your results. They will be sent again with your next answer.";
  }

  function finish() {
    if (isFinished) return;
    const seconds = Math.round((Date.now() - began) / 1000);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    set("core.session_time", parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":"));
    report();
    isFinished = true;
    lms.LMSFinish("");
  }

  window.lessonResults = {
    learner() {
      const saved = { name: get("core.student_name"), stop: get("core.lesson_location") };
      try {
        saved.answers = JSON.parse(get("suspend_data"));
      } catch {} // a first visit
      return { id: get("core.student_id"), saved };
    },
    start(lessonPage) {
      page = lessonPage;
      const arrive = (stop) => {
        visited.add(stop);
        report();
      };
      page.results.append(Object.assign(document.createElement("p"), { textContent: "Your score is sent to your course site." }));
      page.onStop(arrive);
      arrive(page.currentStop());
      addEventListener("beforeunload", finish); // later, a browser may refuse the LMS's request
      addEventListener("pagehide", finish);
    },
    send: report,
  };
})();
