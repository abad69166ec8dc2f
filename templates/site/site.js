// Starts the site. Pages are swapped in place, so that Python loads only once.

import { showState } from "./marker.js";
import { pages, showProgress } from "./pages.js";

const folder = new URL("../pages/", import.meta.url).href;
let visits = 0;

function start(fresh) {
  const main = document.querySelector("main");
  showState();
  showProgress();
  pages[main.dataset.kind](main, fresh);
}

async function go(address, isNew) {
  const visit = ++visits;
  const response = await fetch(address).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (visit !== visits) return;
  if (!page || page.documentElement.dataset.edition !== document.documentElement.dataset.edition) {
    return isNew ? location.assign(address) : location.reload(); // the site has been made again
  }
  if (isNew) history.pushState(null, "", address);
  document.title = page.title;
  document.body.replaceWith(page.body);
  start(isNew);
  scrollTo(0, 0);
  document.querySelector("h1").focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link?.href.startsWith(folder) || modified || event.defaultPrevented) return;
  event.preventDefault();
  go(link.href, true);
});
addEventListener("popstate", () => go(location.href, false));

// The front page takes its variant's own address, and a returning student goes on from there.
const base = document.querySelector("base");
let resume = null;
if (base) {
  const first = folder + document.querySelector("main").dataset.page;
  showProgress();
  const wanted = document.querySelector("[data-resume]").href;
  history.replaceState(null, "", wanted);
  base.remove();
  if (wanted !== first) resume = go(wanted, false);
}
if (!resume) start(false);
