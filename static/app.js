// Small conveniences. Every page works without them.

const toast = () => document.getElementById("toast");

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  if (target.closest("[data-dismiss]")) toast().replaceChildren();

  const copier = target.closest("[data-copy]");
  if (copier) {
    const input = document.getElementById(copier.dataset.copy);
    input.select();
    navigator.clipboard?.writeText(input.value).then(() => (copier.textContent = "Copied"));
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("htmx:error", () => {
  toast().replaceChildren(document.getElementById("offline").content.cloneNode(true));
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status < 400) toast().replaceChildren();
  // A form that expired is given a fresh token, so that sending it again works and nothing typed is lost.
  const token = ctx.response.headers.get("X-CSRFToken");
  if (token) {
    for (const input of document.getElementsByName("csrf_token")) input.value = token;
    document.body.setAttribute("hx-headers:inherited", JSON.stringify({ "X-CSRFToken": token }));
  }
});
