// Sends a decision on a finding, and shows its outcome in place.
async function decide(form, button) {
  const output = form.querySelector("output");
  const code = form.elements.code.value.trim().split(" ")[0];
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    const response = await fetch(`/api/review/${form.dataset.finding}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ decision: button.value, code }),
    });
    output.classList.toggle("failed", !response.ok);
    if (response.ok) {
      output.textContent = `${button.dataset.done} ${button.value === "recode" ? code.toUpperCase() : ""}`.trim();
      const settled = form.classList.toggle("settled", button.value !== "undo");
      form.querySelector(settled ? "button[value=undo]" : "button").focus();
    } else output.textContent = (await response.json()).detail;
  } catch {
    output.classList.add("failed");
    output.textContent = document.body.dataset.offline;
  }
  form.ariaBusy = "false";
}

for (const form of document.querySelectorAll("form[data-finding]")) {
  form.addEventListener("click", ({ target }) => target.matches("button[type=button]") && decide(form, target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    decide(form, form.querySelector("button[value=recode]"));
  });
}
