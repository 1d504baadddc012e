// Picks out a risk's links, or a chain, in a causal diagram.
const diagram = document.querySelector(".diagram");
const edges = [...document.querySelectorAll(".edge")];
const nodes = [...document.querySelectorAll(".node")];
const routes = [...document.querySelectorAll("button[data-path]")];
let pinned = null;

function linksOf(element) {
  const { code, link, path } = element.dataset;
  if (code) return edges.map((edge) => edge.dataset.link).filter((each) => each.split(" ").includes(code));
  const steps = (link ?? path).split(" ");
  return steps.slice(1).map((step, at) => `${steps[at]} ${step}`);
}

function show(element) {
  const links = element ? linksOf(element) : [];
  const codes = links.flatMap((link) => link.split(" "));
  diagram.classList.toggle("picking", Boolean(element));
  for (const edge of edges) edge.classList.toggle("picked", links.includes(edge.dataset.link));
  for (const node of nodes) node.classList.toggle("picked", codes.includes(node.dataset.code));
}

function pin(element) {
  pinned = element;
  for (const route of routes) route.setAttribute("aria-pressed", route === element);
  show(element);
}

for (const element of [...edges, ...nodes, ...routes]) {
  // While something is pinned, passing over another link on the way to one of its own must not change the picture.
  element.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && !pinned && show(element));
  element.addEventListener("pointerleave", () => show(pinned));
  element.addEventListener("focus", () => show(element));
  element.addEventListener("blur", () => show(pinned));
}

for (const route of routes) {
  route.addEventListener("click", () => {
    pin(pinned === route ? null : route);
    const first = nodes.find((node) => node.dataset.code === route.dataset.path.split(" ")[0]);
    if (pinned) first?.scrollIntoView({ block: "nearest", inline: "start" });
  });
}

// In the network a first click or tap pins a risk, and a second opens it. Enter opens it at once.
diagram?.closest("[data-pins]")?.addEventListener("click", (event) => {
  const node = event.target.closest(".node");
  if (node && node !== pinned && event.detail && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    pin(node);
  } else if (!event.target.closest("a")) pin(null);
});

document.addEventListener("keydown", (event) => diagram && event.key === "Escape" && pin(null));
