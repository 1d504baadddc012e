// Search as you type. The server renders and escapes the suggestions; without this, the form still works.
const form = document.querySelector("form.search");
const input = form.elements.q;
const panel = form.querySelector(".suggestions");
let timer, pending;

function close() {
  clearTimeout(timer);
  pending?.abort();
  panel.hidden = true;
}

async function suggest() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  try {
    const response = await fetch(`/suggestions?${new URLSearchParams({ q: input.value })}`, { signal });
    if (!response.ok) throw new Error(response.statusText);
    panel.innerHTML = await response.text();
  } catch {
    if (signal.aborted) return;
    panel.textContent = document.body.dataset.offline;
  }
  panel.hidden = false;
}

function typed(event) {
  // Pinyin that is still being composed is no query.
  if (event.isComposing) return;
  clearTimeout(timer);
  if (input.value.trim()) timer = setTimeout(suggest, 140);
  else close();
}

input.addEventListener("input", typed);
input.addEventListener("compositionend", typed);

form.addEventListener("keydown", (event) => {
  if (event.isComposing || panel.hidden) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const stops = [input, ...panel.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  } else if (event.key === "Escape") {
    input.focus();
    close();
  } else return;
  event.preventDefault();
});

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, (event) => form.contains(event.target) || close());
}

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    input.select();
    input.focus();
  }
});
