// Follows the problem's files, and marks what is typed.

const POLL_MS = 400;
const main = document.querySelector("main");
const [seed, difficulty, error] = ["seed", "difficulty", "error"].map((id) => document.getElementById(id));
const typed = new Map(); // by part and box, so that it outlives each view
const latest = new Map(); // the newest request to each path
let version;

const choices = () => new URLSearchParams({ seed: seed.value.trim(), difficulty: difficulty.value });
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const fields = () =>
  [...main.querySelectorAll(".sheet .part")].flatMap((part) =>
    [...part.querySelectorAll("input, textarea")].map((field, index) => {
      const { name, kind } = part.dataset;
      return { field, name, key: `${name} ${kind} ${index}` };
    }),
  );

function complain(message) {
  error.textContent = message;
  main.classList.toggle("stale", Boolean(message));
}

// The reply, or nothing if it is lost or has been overtaken.
async function ask(path, query = "") {
  const request = fetch(`${path}?${query}`).then((response) => response.json());
  latest.set(path, request);
  try {
    const reply = await request;
    return latest.get(path) === request ? reply : null;
  } catch {
    return null;
  }
}

async function show() {
  history.replaceState(null, "", `?${choices()}`);
  const reply = await ask("view", choices());
  if (!reply) return;
  complain(reply.error ?? "");
  if (reply.error) return;
  const focused = fields().find(({ field }) => field === document.activeElement)?.key;
  main.innerHTML = reply.html;
  for (const { field, key } of fields()) {
    if (typed.has(key)) field[isChoice(field) ? "checked" : "value"] = typed.get(key);
    if (key === focused) field.focus({ preventScroll: true });
  }
  await mark();
}

async function mark() {
  const query = choices();
  for (const { field, name, key } of fields()) {
    typed.set(key, isChoice(field) ? field.checked : field.value);
    if (!isChoice(field) || field.checked) query.append(`answer.${name}`, field.value);
  }
  const reply = await ask("marks", query);
  if (reply?.error) complain(reply.error);
  if (!reply?.marks) return;
  const marks = new Map(Object.entries(reply.marks));
  for (const part of main.querySelectorAll(".sheet .part")) {
    part.querySelector(".verdict").innerHTML = marks.get(part.dataset.name) ?? "";
  }
}

async function follow() {
  const reply = await ask("version");
  const now = reply?.version ?? reply?.error;
  if (!reply) complain("The preview has stopped. Run psgen preview again.");
  else if (now !== version) await show();
  version = now;
  setTimeout(follow, POLL_MS);
}

main.addEventListener("input", mark);
seed.addEventListener("input", show);
difficulty.addEventListener("change", show);
document.getElementById("next").addEventListener("click", () => {
  seed.value = (Number.parseInt(seed.value, 10) || 0) + 1;
  show();
});
follow();
