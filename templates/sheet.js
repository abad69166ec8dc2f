// Keeps a sheet's answers in the browser, and saves them as answers.json.

const main = document.querySelector("main");
const status = document.querySelector("#status");
const { quiz, student, sheet } = main.dataset;
const storageKey = JSON.stringify(["psgen", quiz, sheet]);

const parts = [...main.querySelectorAll(".part")].map((element) => ({
  question: element.closest(".question").dataset.question,
  name: element.dataset.name,
  kind: element.dataset.kind,
  fields: [...element.querySelectorAll("input, textarea")],
}));
const isChoice = (part) => part.kind === "choice" || part.kind === "multiple";

function answerTo(part) {
  const given = isChoice(part) ? part.fields.filter((field) => field.checked) : part.fields;
  const values = given.map((field) => field.value);
  if (!values.some((value) => value.trim())) return null;
  return part.kind === "interval" ? values : values.join(", ");
}

function fill(part, answer) {
  const values = isChoice(part) ? String(answer).split(", ") : [answer].flat();
  part.fields.forEach((field, index) => {
    if (isChoice(part)) field.checked = values.includes(field.value);
    else field.value = values[index] ?? "";
  });
}

// Blank parts are left out.
function answers() {
  const found = {};
  for (const part of parts) {
    const answer = answerTo(part);
    found[part.question] ??= {};
    if (answer !== null) found[part.question][part.name] = answer;
  }
  return found;
}

function report(advice) {
  const answered = parts.filter((part) => answerTo(part) !== null).length;
  const text = `${answered} of ${parts.length} answered. ${advice}`;
  if (status.textContent !== text) status.textContent = text;
}

function withStorage(action) {
  try {
    action(localStorage);
    report("Your answers stay in this browser. Save them to hand them in.");
  } catch {
    report("This browser cannot keep your answers, so save them before you leave the page.");
  }
}

function restore() {
  withStorage((storage) => {
    const kept = JSON.parse(storage.getItem(storageKey));
    if (kept) parts.forEach((part) => fill(part, kept[part.question]?.[part.name] ?? ""));
  });
}

function save() {
  const submitted = new Date().toISOString();
  const file = { quiz, student: student || undefined, sheet, submitted, answers: answers() };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 2)], { type: "application/json" }));
  link.download = "answers.json";
  link.click();
  report("Hand in the answers.json that is now in your downloads.");
}

restore();
addEventListener("storage", restore); // the same sheet in another tab
main.addEventListener("input", () =>
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(answers()))),
);
document.querySelector("#save").addEventListener("click", save);
