// Brings an exercise to life. It only carries text to Python and back; it marks nothing.

import { ask, askInto, isLoading } from "./marker.js";
import { kept } from "./store.js";

const PAUSE = 250; // milliseconds without typing, before the preview

// `draft` holds what was typed and checked. `onChange(worked)` hears of every change to it,
// and whether the student has done something that counts towards progress.
export function attach(exercise, draft = {}, onChange = () => {}) {
  const selects = [...exercise.querySelectorAll(".method select")];
  const method = () => selects[0]?.value ?? "";
  const parts = [...exercise.querySelectorAll(".part")].map((element) => new Part(element, method));
  const solution = exercise.querySelector(".solution");

  async function check(part, worked) {
    const typed = part.typed();
    if (part.kind === "written") {
      part.element.dataset.status = "unmarked";
      if (await askInto(part.feedback, "model_answer", { part: part.name })) onChange(worked);
      return;
    }
    part.clear();
    draft[part.name] = { typed, checked: true };
    const reply = await askInto(part.feedback, "answer", { part: part.name, typed });
    if (!reply) return;
    for (const mark of reply.marks) {
      if (draft[mark.part]?.checked) parts.find((each) => each.name === mark.part).show(mark);
    }
    onChange(worked && !["blank", "unreadable"].includes(reply.marks[0].status));
  }

  async function solve() {
    if (!solution.open) return;
    if (await askInto(solution.querySelector(".worked"), "solution", { method: method() })) onChange(true);
  }

  function useMethod(name) {
    for (const select of selects) select.value = name;
    parts.forEach((part) => part.listCheckpoints());
    solve();
  }

  for (const part of parts) {
    const entry = part.element.querySelector(".entry");
    entry.addEventListener("submit", (event) => {
      event.preventDefault();
      check(part, true);
    });
    entry.addEventListener("input", () => {
      draft[part.name] = { typed: part.typed(), checked: false };
      part.clear();
      part.previewSoon();
      onChange(false);
    });
    entry.querySelector(".hint").addEventListener("click", async () => onChange(await part.hint()));
    if (draft[part.name]) part.fill(draft[part.name].typed);
    if (draft[part.name]?.checked) check(part, false);
  }
  solution.addEventListener("toggle", solve);
  for (const select of selects) {
    select.addEventListener("change", () => {
      kept.set("method", select.value);
      useMethod(select.value);
    });
  }
  const usual = kept.get("method");
  if ([...(selects[0]?.options ?? [])].some((option) => option.value === usual)) useMethod(usual);
}

class Part {
  constructor(element, method) {
    const find = (selector) => element.querySelector(selector);
    Object.assign(this, { element, method, name: element.dataset.name, kind: element.dataset.kind });
    this.fields = [...element.querySelectorAll(".entry input, .entry textarea")];
    this.isChoice = this.kind === "choice" || this.kind === "multiple";
    this.reading = find(".reading");
    this.feedback = find(".feedback");
    this.working = find(".working");
    this.working?.addEventListener("toggle", () => this.listCheckpoints());
    this.working?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.review();
    });
  }

  typed() {
    const values = this.fields.filter((field) => !this.isChoice || field.checked).map((field) => field.value);
    return this.kind === "interval" ? values : values.join(", ");
  }

  fill(typed) {
    const values = this.isChoice ? String(typed).split(", ") : [typed].flat();
    this.fields.forEach((field, index) => {
      if (this.isChoice) field.checked = values.includes(field.value);
      else field.value = values[index] ?? "";
    });
  }

  // A verdict goes as soon as the answer that it was about has changed.
  clear() {
    if (this.kind === "written") return;
    clearTimeout(this.timer);
    this.timer = null;
    delete this.element.dataset.status;
    this.feedback.replaceChildren();
    this.reading.replaceChildren();
  }

  previewSoon() {
    if (this.isChoice || this.kind === "written") return;
    const timer = setTimeout(async () => {
      const reply = await ask("preview", { part: this.name, typed: this.typed() }).catch(() => null);
      if (reply && this.timer === timer) this.reading.innerHTML = reply.html;
    }, PAUSE);
    this.timer = timer;
  }

  show(mark) {
    this.element.dataset.status = mark.status;
    if (this.feedback.innerHTML !== mark.html) this.feedback.innerHTML = mark.html;
    if (this.working && (mark.review || mark.settled)) this.working.hidden = !mark.review;
  }

  // Whether one was given. Pressing again while the marker loads asks for no more.
  async hint() {
    const list = this.element.querySelector(".hints");
    if (isLoading() && list.lastChild) return false;
    const item = list.appendChild(document.createElement("li"));
    const reply = await askInto(item, "hint", { part: this.name, method: this.method() });
    if (item.innerHTML === item.previousSibling?.innerHTML) item.previousSibling.remove();
    return Boolean(reply);
  }

  listCheckpoints() {
    if (!this.working?.open || this.listed === this.method()) return;
    this.listed = this.method();
    this.working.querySelector(".review").replaceChildren();
    askInto(this.working.querySelector(".checkpoints"), "checkpoints", { part: this.name, method: this.listed });
  }

  async review() {
    const inputs = [...this.working.querySelectorAll(".checkpoint input")];
    const values = Object.fromEntries(inputs.map((input) => [input.name, input.value]));
    const region = this.working.querySelector(".review");
    const reply = await askInto(region, "review", { part: this.name, values, method: this.method() });
    if (!reply) return;
    for (const input of inputs) {
      input.setAttribute("aria-invalid", input.name === reply.off);
      input.parentElement.classList.toggle("right", reply.right.includes(input.name));
    }
  }
}
