// What each kind of page does once it is on show.

import { attach } from "./exercise.js";
import { ask, askInto } from "./marker.js";
import { kept, thisTab } from "./store.js";

const ignore = () => {}; // the line about the marker already says that it has failed

// Standings and links, as Python last worked them out. They need no wait for it.
export function showProgress() {
  const { problems = {} } = kept.get("progress") ?? {};
  for (const badge of document.querySelectorAll("[data-standing-of]")) {
    const { standing = "new", label } = problems[badge.dataset.standingOf] ?? {};
    badge.dataset.standing = standing;
    badge.textContent = standing === "new" ? "" : label;
  }
  if (kept.get("edition") !== document.documentElement.dataset.edition) return; // pages have changed
  for (const link of document.querySelectorAll("a[data-problem]")) {
    link.href = problems[link.dataset.problem]?.page ?? link.href;
  }
  const resume = kept.get("resume");
  for (const link of resume ? document.querySelectorAll("[data-resume]") : []) link.href = resume;
}

function problem(main, fresh) {
  const { page, numbers } = main.dataset;
  const earlier = thisTab.get("visit");
  const visit = !fresh && earlier?.page === page ? earlier : { page, id: String(Date.now()), draft: {} };
  let updates = Promise.resolve();

  // One at a time, so that each starts from what the one before has kept.
  function update(record) {
    updates = updates.then(async () => {
      if (!main.isConnected) return;
      const was = kept.get("progress")?.kept ?? "";
      const progress = await ask("progress", { kept: String(was), page, visit: visit.id, record });
      visit.worked ||= record;
      kept.set("progress", progress);
      kept.set("edition", document.documentElement.dataset.edition);
      kept.set("resume", visit.worked ? progress.next : page);
      thisTab.set("visit", visit);
      main.querySelector("#next")?.setAttribute("href", progress.next);
      showProgress();
    }).catch(ignore);
  }

  ask("open", JSON.parse(numbers)).catch(ignore);
  attach(main.querySelector(".exercise"), visit.draft, (worked) => {
    thisTab.set("visit", visit);
    if (worked) update(true);
  });
  update(false);
  main.querySelector("#share").addEventListener("click", share);
}

async function share(event) {
  event.preventDefault();
  const address = event.currentTarget.href;
  const note = document.querySelector("#shared");
  try {
    await navigator.clipboard.writeText(address);
    note.textContent = "copied";
  } catch {
    note.textContent = address;
  }
}

function topics(main) {
  const standings = [...main.querySelectorAll(".standing")].map((badge) => badge.dataset.standing);
  const tried = standings.filter((standing) => standing !== "new").length;
  const weak = standings.filter((standing) => standing === "weak").length;
  if (!tried) return;
  const advice = weak ? ` ${weak} ${weak > 1 ? "need" : "needs"} practice, and will come back.` : "";
  main.querySelector("#summary").textContent = `You have tried ${tried} of ${standings.length}.${advice}`;
  const forget = main.querySelector("#forget");
  forget.hidden = false;
  forget.addEventListener("click", () => {
    if (!confirm("Forget all your progress on this site?")) return;
    ["progress", "resume"].forEach((name) => kept.set(name, null));
    location.reload();
  });
}

// The numbers go in the address after its #, which makes a link and is never sent to the host.
function homework(main) {
  const form = main.querySelector("#numbers");
  const select = form.querySelector("#problem");
  const own = main.querySelector("#own");
  const refusal = main.querySelector("#refusal");
  const showFields = () => {
    for (const set of form.querySelectorAll(".givens")) {
      set.hidden = set.disabled = set.dataset.problem !== select.value;
    }
    own.replaceChildren();
  };

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [problem, given] = [select.value, Object.fromEntries(new FormData(form))];
    history.replaceState(null, "", `#${new URLSearchParams({ ".problem": problem, ...given })}`);
    own.replaceChildren();
    if (!(await askInto(refusal, "open_own", { problem, given }))) return;
    own.replaceChildren(...refusal.childNodes);
    attach(own.querySelector(".exercise"));
    own.querySelector(".title").focus();
  });
  select.addEventListener("change", showFields);

  const linked = new URLSearchParams(location.hash.slice(1));
  const isLinked = [...select.options].some((option) => option.value === linked.get(".problem"));
  if (isLinked) select.value = linked.get(".problem");
  showFields();
  if (!isLinked) return;
  for (const input of form.querySelectorAll("input:enabled")) input.value = linked.get(input.name) ?? "";
  form.requestSubmit();
}

export const pages = { problem, topics, homework };
