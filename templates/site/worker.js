// Runs psgen's own Python, away from the page's thread. Requests are answered in order.

const settings = new URLSearchParams(location.search);

async function start() {
  const archive = fetch(`python.zip?v=${settings.get("v")}`).then((response) => {
    if (!response.ok) throw new Error(`python.zip: ${response.status}`);
    return response.arrayBuffer();
  });
  const indexURL = new URL(settings.get("pyodide"), location).href;
  const loading = import(`${indexURL}pyodide.mjs`).then((module) => module.loadPyodide({ indexURL }));
  const [pyodide, zip] = await Promise.all([loading, archive]);
  pyodide.unpackArchive(zip, "zip");
  return pyodide.runPython(`
    import sys
    sys.dont_write_bytecode = True
    from pathlib import Path
    from psgen.render.site.tutor import Tutor
    Tutor(Path("catalogue.json").read_text("utf-8"))
  `);
}

const fail = (error) => postMessage({ failed: String(error) });

// When its WebAssembly cannot be fetched or compiled, Pyodide only logs that, and waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...inputs) => {
  const instance = instantiateStreaming(...inputs);
  instance.catch(fail);
  return instance;
};
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});

const tutor = start();
tutor.then(() => postMessage({ ready: true }), fail);

onmessage = async ({ data: { id, request } }) => {
  try {
    postMessage({ id, reply: JSON.parse((await tutor)(request)) });
  } catch (error) {
    postMessage({ id, fault: String(error) });
  }
};
