// The composer's requests, one at a time: it saves and previews as one types.
import { byId } from "../dom.js";
import { csrfToken } from "../requests.js";
import { addNewcomers } from "./cast.js";
import { dropLocalCopy, markSaved, recoverWaiting, saveLocalCopy, unsaved } from "./copies.js";
import { drafted, field, form, newKey, readForm, same, text, writeForm } from "./form.js";

const SAVE_AFTER = 700;
const RETRY_AFTER = 5000;
const address = form.getAttribute("action").split("#")[0];
let timer;
let queue = Promise.resolve();
export const enqueue = (job) => (queue = queue.then(job).catch(reportError));

function showStatus(state) {
  for (const element of form.querySelectorAll("[data-when]")) element.hidden = element.dataset.when !== state;
}

export function send(url, body, timeout = 30_000) {
  const token = csrfToken() ?? field("csrfmiddlewaretoken").value;
  body?.delete("csrfmiddlewaretoken");
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  // Browsers let only a small request outlive its page.
  const keepalive = document.hidden && text.value.length < 10_000 && url === address;
  return fetch(url, { method: body ? "POST" : "GET", body, headers, keepalive, signal: AbortSignal.timeout(timeout) });
}

async function request(url, body) {
  const response = await send(url, body).catch(() => null);
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  if (answer) return answer;
  // Too much text, or a full disk: the site says which.
  const reason = [413, 507].includes(response?.status) && (await response.json().catch(() => ({}))).error;
  if (reason) form.querySelector("[data-when=explained]").textContent = reason;
  const state = reason ? "explained" : { 400: "rejected", 401: "signed-out", 403: "signed-out", 404: "rejected", 413: "rejected", 429: "too-fast" }[response?.status] ?? "offline";
  // With nothing at stake, a lost connection is not worth a warning.
  if (body || state !== "offline") showStatus(state);
  if (body && (["offline", "too-fast"].includes(state) || response.status === 507)) scheduleSync(RETRY_AFTER);
}

const renderedParts = {};
function renderParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    const part = byId(`composer-${name}`);
    if (renderedParts[name] === html) continue;
    const focused = part.contains(document.activeElement);
    // At the foot of the page, a preview that shrank would move the text under the author's fingers.
    if (name === "preview") part.style.minHeight = html && document.activeElement === text ? `${part.offsetHeight}px` : "";
    part.innerHTML = renderedParts[name] = html;
    for (const control of part.querySelectorAll("[data-needs-js]")) control.hidden = false;
    for (const table of part.querySelectorAll("table")) table.tabIndex = 0;
    if (focused) byId("publish").focus({ preventScroll: true });
  }
  text.setAttribute("aria-invalid", Boolean(byId("refusal")));
}

function applyAnswer(answer, sent) {
  if (answer.cast) addNewcomers(answer.cast);
  if (answer.draft) {
    const untouched = same(readForm(), sent);
    writeForm(answer.draft, sent);
    if (drafted) field("key").value = answer.key;
    if (answer.revision) {
      [field("follows").value, field("base").value] = [answer.revision, answer.base];
      markSaved(untouched ? readForm() : answer.draft);
    }
    recoverWaiting();
  }
  saveLocalCopy();
  renderParts(answer.parts);
  showStatus(!unsaved() && text.value.trim() ? "saved" : "");
  if (answer.revision && unsaved()) scheduleSync();
  else if (same(readForm(), sent) || answer.revision) clearTimeout(timer);
}

export async function post(fields) {
  const [sent, body] = [readForm(), new FormData(form)];
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (drafted) {
    // The revision is noted before sending: if the answer is lost, this tab still recognises it as its own.
    const [agreed = "", ...since] = field("follows").value.split(" ");
    body.set("revision", newKey());
    field("follows").value = [agreed, ...since.slice(0, 25), ...since.slice(25).slice(-25), body.get("revision")].join(" ");
    body.set("follows", field("follows").value);
    saveLocalCopy();
  }
  const answer = await request(address, body);
  if (answer?.go) {
    dropLocalCopy();
    return location.assign(answer.go);
  }
  if (!answer) return;
  if (fields.preview && !answer.parts.notice && form.querySelector("[data-sticky]")) delete answer.parts.notice;
  applyAnswer(answer, sent);
  return answer;
}

// Sends what is new here, or else fetches what is new elsewhere.
export async function sync() {
  if (!drafted || unsaved()) return post({ preview: "yes" });
  const sent = readForm();
  const answer = await request(`${address}?owner=${field("owner").value}`);
  if (!answer || unsaved()) return;
  if (answer.draft.text === sent.text && !byId("conflict")) delete answer.parts.notice;
  // An open composer may turn private by itself, but never public, nor over to other addressees.
  if (!sent.text.trim() && !answer.draft.text.trim() && sent.to && String([...sent.to].sort()) !== String(answer.draft.to)) return showStatus("");
  applyAnswer(answer, sent);
}

export function scheduleSync(wait = SAVE_AFTER) {
  clearTimeout(timer);
  timer = setTimeout(() => enqueue(sync), wait);
}

export function changed() {
  saveLocalCopy();
  form.querySelector("[data-when=saved]")?.setAttribute("hidden", "");
  scheduleSync();
}
