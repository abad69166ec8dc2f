// What the browser keeps for this site. Where it will keep nothing, values last until a reload.

const site = new URL("..", import.meta.url).pathname;

function shelf(storage) {
  const fallback = new Map();
  return {
    get(name) {
      try {
        return fallback.get(name) ?? JSON.parse(storage().getItem(`psgen ${site} ${name}`));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        storage().setItem(`psgen ${site} ${name}`, JSON.stringify(value));
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const kept = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);
