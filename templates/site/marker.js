// The page's end of the worker, and the line that says whether it is ready.

const PATIENCE = 60_000; // milliseconds of loading, after which the page says that it is stuck
const MESSAGES = {
  loading: "Loading the marker. You can start now.",
  slow: "The marker has not loaded yet. Check your connection, or reload the page.",
  ready: "Marker ready",
  failed: "The marker could not be loaded, so answers cannot be checked. Check your connection, then reload the page.",
};

const { edition, pyodide } = document.documentElement.dataset;
const waiting = new Map();
let state = "loading";
let requests = 0;

const worker = new Worker(
  new URL(`worker.js?${new URLSearchParams({ v: edition, pyodide })}`, import.meta.url),
  { type: "module" },
);
const timer = setTimeout(() => become("slow"), PATIENCE);

function become(next) {
  state = next;
  clearTimeout(timer);
  showState();
}

function fail(cause) {
  console.error(cause);
  become("failed");
  waiting.forEach(({ reject }) => reject(new Error(MESSAGES.failed)));
  waiting.clear();
}

worker.onerror = (event) => fail(event.message);
worker.onmessage = ({ data }) => {
  if (data.ready) {
    become("ready");
    return ask("warm_up"); // behind anything that the student has already asked for
  }
  if (data.failed) return fail(data.failed);
  const request = waiting.get(data.id);
  waiting.delete(data.id);
  if (!data.fault) return request?.resolve(data.reply);
  console.error(data.fault);
  request?.reject(new Error("psgen could not do this. The fault is its own, and not in your answer."));
};

export const isLoading = () => state === "loading" || state === "slow";

export function showState() {
  const line = document.querySelector("#marker");
  if (!line) return;
  line.dataset.state = state;
  line.textContent = MESSAGES[state];
}

// Calls a method of the Python class Tutor.
export function ask(method, values = {}) {
  if (state === "failed") return Promise.reject(new Error(MESSAGES.failed));
  return new Promise((resolve, reject) => {
    waiting.set(++requests, { resolve, reject });
    worker.postMessage({ id: requests, request: JSON.stringify([method, values]) });
  });
}

// Puts a reply's HTML, which Python has escaped, in `region`; or else says why there is none.
export async function askInto(region, method, values) {
  if (isLoading()) region.textContent = "Waiting for the marker to load…";
  try {
    const reply = await ask(method, values);
    region.innerHTML = reply.refusal ?? reply.html ?? "";
    return reply.refusal ? null : reply;
  } catch (error) {
    region.textContent = error.message;
    return null;
  }
}
