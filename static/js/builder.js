// The roll builder and the buttons under cards. The server draws every form; this shows them over the scene.
import { byId, loadStyles, make, parse } from "./dom.js";
import { refreshCards, renderLiveParts } from "./live-cards.js";
import { fetchPart } from "./requests.js";
import { toCharacters, toUnits } from "./typing.js";

const settings = document.querySelector("script[data-stylesheet]").dataset;
const dialog = make("dialog", { className: "builder-dialog" });
dialog.setAttribute("aria-labelledby", "builder-title");
let pending, askedWhileOpen, busy, timer;

// A form without its styles is better than none.
const styled = () => loadStyles(settings.stylesheet).catch(() => {});

// Showing a form

const nameOf = (control) => control.id || `${control.name}=${control.value}`;
const markupOf = (part) => part.outerHTML.replace(/ (checked|open)=""/g, "");

// Only what has changed is replaced, so that a scroll, a tap or typing that is under way goes on.
function patch(parent, fresh) {
  const typing = document.activeElement.matches(".form-control") ? document.activeElement : null;
  const old = [...parent.children];
  const parts = [...fresh.children].map((part) => {
    if (typing && parent.contains(typing) && part.querySelector(`#${CSS.escape(typing.id)}`)) return old.find((one) => one.contains(typing));
    // The odds stay in one element, so that screen readers say the new ones.
    if (part.matches(".outcome")) parent.querySelector(".outcome").innerHTML = part.innerHTML;
    const kept = old.find((one) => markupOf(one) === markupOf(part));
    const boxes = part.querySelectorAll("input");
    kept?.querySelectorAll("input").forEach((box, at) => (box.checked = boxes[at].checked));
    return kept ?? part;
  });
  for (const part of old) if (!parts.includes(part)) part.remove();
  parts.forEach((part, at) => parent.children[at] === part || parent.insertBefore(part, parent.children[at] ?? null));
}

function draw(html, same) {
  const focused = dialog.contains(document.activeElement) && nameOf(document.activeElement);
  const fresh = parse(html);
  for (const control of fresh.querySelectorAll("[data-needs-js]")) control.hidden = false;
  if (same && fresh.querySelector(".outcome")) {
    for (const { id } of dialog.querySelectorAll("details[open]")) fresh.getElementById(id)?.setAttribute("open", "");
    for (const part of [".builder-head", ".builder-body", ".builder-foot"]) patch(dialog.querySelector(part), fresh.querySelector(part));
  } else {
    dialog.replaceChildren(fresh);
  }
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  if (!focused || dialog.querySelector(":focus")) return;
  const controls = [...dialog.querySelectorAll("a, input, select, button")];
  (controls.find((one) => nameOf(one) === focused) ?? dialog.querySelector("[aria-current], [data-close]"))?.focus({ preventScroll: true });
}

// Disables a form while it is being replaced, since a tap on it would fetch it again.
function freeze(frozen) {
  for (const part of dialog.querySelectorAll(".builder-body, .builder-foot")) part.inert = frozen;
}

async function fail(error) {
  if (error.name === "AbortError") return;
  freeze(false);
  await styled();
  const notice = make("p", { className: "alert alert-danger builder-failed", role: "alert", textContent: settings.failed });
  const foot = dialog.open && dialog.querySelector(".builder-foot");
  dialog.querySelector(".builder-failed")?.remove();
  if (foot) return foot.prepend(notice);
  const close = make("button", { className: "btn", textContent: "✕", onclick: () => dialog.close() });
  draw('<div class="builder builder-short"><div class="builder-body"></div></div>');
  dialog.querySelector(".builder-body").append(Object.assign(notice, { id: "builder-title" }), close);
}

function interrupt() {
  clearTimeout(timer);
  pending?.abort();
  [pending, askedWhileOpen] = [new AbortController(), dialog.open];
  return pending.signal;
}

async function open(address, same) {
  const url = new URL(address, location.href);
  if (byId("voice") && !url.searchParams.has("voice")) url.searchParams.set("voice", byId("voice").value);
  try {
    const signal = interrupt();
    freeze(!same);
    const [html] = await Promise.all([fetchPart(url, { signal }).then((response) => response.text()), styled()]);
    if (!signal.aborted) draw(html, same);
  } catch (error) {
    fail(error);
  }
}

function update(tapped = "", wait = 0) {
  const form = dialog.querySelector("form[data-updates]");
  if (!form) return;
  interrupt();
  timer = setTimeout(() => {
    const query = new URLSearchParams(new FormData(form));
    query.delete("csrfmiddlewaretoken");
    query.set("tapped", tapped);
    open(`${form.getAttribute("action")}?${query}`, true);
  }, wait);
}

// The server knows where a tag can run.
function sendCaret(body) {
  const text = byId("text");
  if (!text) return null;
  body.set("draft", text.value);
  body.set("caret", toCharacters(text.value, text.selectionEnd));
  if (text.selectionStart < text.selectionEnd) body.set("selected", "yes");
  return text.value;
}

function moveCaret({ at, before, after }, draft) {
  const text = byId("text");
  if (text.value !== draft) return;
  const place = toUnits(draft, at);
  text.setRangeText(before + after, place, place);
  text.setSelectionRange(place + before.length, place + before.length);
}

// Resolves to whether something was posted.
async function send(url, body) {
  if (busy) return false;
  busy = true;
  interrupt();
  const draft = ["insert", "roll"].includes(body.get("do")) ? sendCaret(body) : null;
  try {
    const [response] = await Promise.all([fetchPart(url, { method: "POST", body }), styled()]);
    if (response.headers.get("Content-Type")?.includes("json")) {
      const detail = await response.json();
      dialog.close();
      if (detail.spot) moveCaret(detail.spot, draft);
      document.dispatchEvent(new CustomEvent("candil:insert", { detail }));
      return false;
    }
    const posted = response.status === 204;
    if (posted) dialog.close();
    else draw(await response.text(), dialog.open && body.has("verb"));
    if (!body.has("verb") || posted) afterPosting(posted);
    return posted;
  } catch (error) {
    fail(error);
  } finally {
    busy = false;
  }
}

function afterPosting(posted) {
  refreshCards();
  if (posted) document.dispatchEvent(new Event("candil:ruling"));
  if (!byId("poll")) return posted && location.assign(dialog.querySelector("[data-close]")?.href ?? location.href);
  const reveal = ({ detail }) => detail.at(-1)?.scrollIntoView({ block: "nearest" });
  if (posted) document.addEventListener("candil:news", reveal, { once: true, signal: AbortSignal.timeout(5000) });
  htmx.trigger("#poll", "poll");
}

// Adds the draft's addressees, so that a tag which the GM allows has the readers of its post.
function withAddressees(body) {
  for (const box of document.querySelectorAll("#composer :is([name=private], [name=to]):checked")) body.append(box.name, box.value);
  return body;
}

async function askPermission({ plead: url, span }) {
  const text = byId("text");
  const body = new FormData(text.form);
  const letters = [...text.value];
  const [start, end] = span.split(",").map(Number);
  body.set("at", start);
  if (!(await send(url, body))) return;
  // The GM's answer will roll the tag, so it is taken out of the draft.
  const tag = letters.slice(start, end).join("");
  const at = text.value.indexOf(tag, letters.slice(0, start).join("").length);
  if (at < 0) return;
  text.setRangeText("", at, at + tag.length, "preserve");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (event.target === dialog) return dialog.close();
  if (!control || event.ctrlKey || event.metaKey) return;
  const { step, set } = control.dataset;
  if (control.matches("[data-dialog]")) open(control.href);
  else if (control.matches("[data-close]")) dialog.close();
  else if (control.matches("[data-plead]")) askPermission(control.dataset);
  else if (step || set) {
    const input = set ? byId(set) : control.parentElement.querySelector("input");
    const next = Number(input.value) + Number(step);
    const low = input.min && next < Number(input.min);
    if (set) input.value = input.value === control.value ? "" : control.value;
    else input.value = low ? (step > 0 ? input.min : "") : Math.min(next, input.max || next) || "";
    // Safari leaves the focus where it was, and a field is not redrawn under someone who is typing.
    control.focus();
    update();
  } else return;
  event.preventDefault();
});

dialog.addEventListener("input", ({ target }) => {
  if ("quiet" in target.dataset) return;
  if (target.matches(".form-control")) return update("", 300);
  if ("single" in target.dataset) for (const other of document.getElementsByName(target.name)) other.checked &&= other === target;
  target.focus({ preventScroll: true });
  update(target.checked ? nameOf(target) : "");
});

// The close event fires late, and must not cancel a request to open the dialog again.
dialog.addEventListener("close", () => askedWhileOpen && interrupt());

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!dialog.contains(form) && !submitter?.matches("[data-in-place]")) return;
  event.preventDefault();
  if (!submitter || submitter.value === "update") return update();
  const body = new FormData(form);
  if (submitter.name) body.append(submitter.name, submitter.value);
  send(submitter.getAttribute("formaction") ?? form.getAttribute("action"), "addressed" in submitter.dataset ? withAddressees(body) : body);
});

document.addEventListener("candil:build", ({ detail }) => open(detail));

function joinComposer(text, opener) {
  new MutationObserver(renderLiveParts).observe(text.form, { childList: true, subtree: true });

  // The text area is wrapped now, since moving it later would close a phone's keyboard. The library loads on first use.
  const [expander, focused] = [make("text-expander"), document.activeElement === text];
  text.before(expander);
  expander.append(text);
  const suggest = async () => (await import("./suggestions.js")).attach(expander, opener);
  text.addEventListener("focus", suggest, { once: true });
  if (focused) text.focus();

  // A trait that was tapped on a sheet.
  if (location.hash.startsWith("#roll?")) {
    open(opener.href + location.hash.slice("#roll".length));
    history.replaceState(null, "", "#composer");
    text.form.scrollIntoView();
  }
}

if (byId("text") && byId("open-builder")) joinComposer(byId("text"), byId("open-builder"));
