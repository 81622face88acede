// The frame around the pages: signing in, the menu, the theme, and which page the address means.
import { get, session } from "./api.js";
import { redrawCharts, sweepCharts } from "./charts.js";
import { fill, h } from "./dom.js";
import { action, empty, failure } from "./parts.js";
import audit from "./pages/audit.js";
import drift from "./pages/drift.js";
import history from "./pages/history.js";
import report from "./pages/report.js";
import review from "./pages/review.js";
import scan from "./pages/scan.js";
import stages from "./pages/stages.js";

const PAGES = {
  scan: { title: "Scan", role: "scan", show: scan },
  review: { title: "Review", role: "analyst", show: review },
  history: { title: "History", role: "analyst", show: history },
  stages: { title: "Stages", role: "analyst", show: stages },
  drift: { title: "Drift", role: "analyst", show: drift },
  audit: { title: "Audit", role: "administrator", show: audit },
  scans: { title: "Report", show: report },
};

const main = h("main");
const brand = () => h("div.brand", h("img", { src: "ui/icon.svg", alt: "" }), "AMD");
let visit = new AbortController();

/** A page gets its address, and a signal for when it is left. */
async function route() {
  if (!session.caller) return;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, search] = location.hash.slice(2).split("?");
  const [name, id] = (path || "scan").split("/");
  const page = Object.hasOwn(PAGES, name) ? PAGES[name] : null;
  document.title = `${page?.title ?? "Not found"} · AMD`;
  document
    .querySelectorAll("nav a")
    .forEach((link) => (link.ariaCurrent = link.hash === `#/${name}` ? "page" : null));
  main.ariaBusy = "true";
  const content = page
    ? await page
        .show({ id, parameters: Object.fromEntries(new URLSearchParams(search)), signal, reload: route })
        .catch((error) => [failure(error), action("Try again", route)])
    : empty("There is no such page", "Choose one from the menu.");
  if (signal.aborted) return;
  fill(main, content);
  main.ariaBusy = null;
  sweepCharts();
}

function applyTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? preferred;
  redrawCharts();
}

function switchTheme() {
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
}

async function enter() {
  session.caller = await get("me");
  const links = Object.entries(PAGES)
    .filter(([, page]) => page.role && session.may(page.role))
    .map(([name, page]) => h("a", { href: `#/${name}` }, page.title));
  const caller = h("div.caller", h("strong", session.caller.name), h("small.muted", session.caller.role));
  const tools = h(
    "footer",
    caller,
    action("Switch theme", switchTheme, "quiet"),
    action("Sign out", () => signIn(), "quiet"),
  );
  fill(main);
  fill(document.body, h("aside", brand(), h("nav", links), tools), main);
  await route();
}

function signIn(error) {
  visit.abort();
  session.token = session.caller = null;
  const field = h("input", {
    type: "password",
    name: "token",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    autocomplete: "current-password",
  });
  const submit = (event) => {
    event.preventDefault();
    session.token = field.value.trim();
    enter().catch(signIn);
  };
  const advice = h("small.muted", "The first start of amd serve says where the administrator's token is.");
  const form = h(
    "form.card.sign-in",
    { onsubmit: submit },
    brand(),
    error && failure(error),
    h("label", "Token", field),
  );
  form.append(h("button.primary", "Sign in"), advice);
  fill(document.body, form);
  field.focus();
}

addEventListener("hashchange", () => route().then(() => scrollTo(0, 0)));
addEventListener("signed-out", () => signIn(new Error("the token is no longer valid")));
// A file that is dropped beside its target must not open in the browser.
["dragover", "drop"].forEach((name) => addEventListener(name, (event) => event.preventDefault()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTheme);
applyTheme();
if (session.token) enter().catch(signIn);
else signIn();
