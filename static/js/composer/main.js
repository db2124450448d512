// The composer: its buttons and keys, which work without a reload, and the tags that other scripts write in it.
import { byId } from "../dom.js";
import { insertTag, toCharacters, toUnits, wrap } from "../typing.js";
import { dropLocalCopy, hasBeenTypedIn, markSaved, recoverOtherTabs, unsaved, wouldBeLost } from "./copies.js";
import { boxes, editing, field, form, readForm, splice, text, toEnd } from "./form.js";
import { changed, enqueue, post, scheduleSync, sync } from "./server.js";
import { picturesArrived } from "./toolbar.js";
import { fetchNews, hasUnseen, markAllSeen, showUnseen } from "./unseen.js";

const scrollToShow = (element) => element?.scrollIntoView({ block: "nearest" });
const lastPost = () => [...document.querySelectorAll("#posts > .post")].at(-1);

async function press(fields) {
  const answer = await post(fields);
  if (!answer) return scrollToShow(form.querySelector("[data-when]:not([hidden])"));
  const rolling = "roll" in fields || "confirmed_roll" in fields;
  if (fields.preview) return scrollToShow(byId("composer-preview"));
  if (editing) return scrollToShow(byId("refusal"));
  byId("unseen-mark").hidden = true;
  if (answer.refused.length || !answer.revision) {
    scrollToShow(byId("composer-notice"));
    if (answer.seen !== byId("poll").dataset.after || hasUnseen()) fetchNews(() => showUnseen(true));
    field("round").value = answer.round;
  } else if (answer.sent || rolling) {
    field("round").value = answer.round;
    if (answer.sent) document.dispatchEvent(new Event("candil:published"));
    fetchNews(() => {
      markAllSeen();
      scrollToShow(byId(`p-${answer.sent}`) ?? lastPost());
      form.classList.toggle("just-rolled", !answer.sent);
      // Coming from far above, the card alone would end up at the foot of the screen.
      if (!answer.sent && text.getBoundingClientRect().top > innerHeight) lastPost()?.scrollIntoView();
    });
  } else if (fields.quote || fields.answer) {
    text.focus();
    toEnd();
    scrollToShow(byId("composer-readers"));
  }
}

// A second tap, while the first is on its way or just after it, is the same tap.
function pressOnce(fields) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const pause = "roll" in fields ? new Promise((done) => setTimeout(done, 500)) : null;
  // Wait for the uploads, and do not send the post if one failed.
  const pressed = picturesArrived().then((arrived) => (arrived ? enqueue(() => press(fields)) : scrollToShow(byId("upload-error"))));
  Promise.all([pressed, pause]).then(() => (form.ariaBusy = null));
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  const leaves = button?.hasAttribute("formaction");
  if (event.defaultPrevented || (leaves && !unsaved())) return;
  event.preventDefault();
  // "For later" takes the draft away. It is saved first, or this device's copy would bring it back.
  if (leaves) return enqueue(sync).then(() => unsaved() || form.requestSubmit(button));
  button?.closest("details.menu")?.removeAttribute("open");
  const fields = button?.name ? { [button.name]: button.value } : {};
  if (field("selection")) fields.selection = field("selection").value;
  pressOnce(fields);
});

let refusedTag = "";
document.addEventListener("candil:insert", ({ detail }) => {
  if (detail.closer) return wrap(text, detail.text, detail.closer);
  // A second try takes the place of the tag that a refused one left.
  const left = refusedTag && detail.roll ? text.value.lastIndexOf(refusedTag) : -1;
  if (left >= 0) splice(left, left + refusedTag.length + (text.value[left + refusedTag.length] === " "), "");
  const start = insertTag(text, detail.text);
  const at = toCharacters(text.value, start);
  if (!detail.roll || editing) return;
  text.blur(); // A phone's keyboard would cover the result.
  enqueue(async () => {
    await press({ roll: `${at}:${detail.text.trim().slice(1, -1)}` });
    refusedTag = byId("refusal") ? detail.text.trim() : "";
  });
});

// The map writes at the end, or over the tag that it wrote before, and leaves the focus where it is.
document.addEventListener("candil:plan", ({ detail }) => {
  const [at, end] = [detail.replaces ? text.value.lastIndexOf(detail.replaces) : -1, text.value.length];
  if (at >= 0) splice(at, at + detail.replaces.length, detail.text);
  else splice(end, end, `${/\S$/.test(text.value) ? " " : ""}${detail.text} `);
  // Tags run in order, so the next one goes after it.
  if (document.activeElement !== text) toEnd();
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button, a");
  if (!button) return;
  if (button.id === "cancel") dropLocalCopy();
  // The builder is drawn for the round that is being played.
  else if (button.id === "open-builder" && !editing) field("round").value = byId("poll")?.dataset.round ?? field("round").value;
  else if (button.id === "unseen") showUnseen(false);
  else if (button.dataset.select) {
    text.focus();
    text.setSelectionRange(...button.dataset.select.split(",").map((at) => toUnits(text.value, at)));
  }
});

form.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const command = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && target === text;
  const button = command && { Enter: "#publish", b: "[data-format=bold]", i: "[data-format=italic]" }[key];
  // Enter on a tick box would press the form's first button.
  if (button || (key === "Enter" && target.matches("input[name]"))) event.preventDefault();
  if (button && !event.repeat) form.querySelector(button).click();
});

form.addEventListener("input", ({ target }) => {
  if (target.name === "private" && !target.checked) for (const box of boxes()) box.checked = false;
  if (target.name === "to" && target.checked) field("private").checked = true;
  if (target.closest(".who-reads")) return scheduleSync(0);
  if (!["text", "voice", "private", "to", "next"].includes(target.name)) return;
  changed();
  if (target !== text) scheduleSync(0);
});

form.addEventListener("candil:spliced", changed);
text.addEventListener("focus", () => form.classList.remove("just-rolled"));
document.addEventListener("candil:news", () => form.ariaBusy || unsaved() || enqueue(sync));

// Going back or reloading, a browser refills the form with what it once held, over a draft that may be newer.
const revisited = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

function start() {
  if (revisited && !hasBeenTypedIn()) form.reset();
  // Whatever was typed before now is not saved yet.
  markSaved("unsaved" in form.dataset ? null : { ...readForm(), text: text.defaultValue });
  recoverOtherTabs();
  if (document.activeElement !== text) toEnd();
  if (text.value.trim() || unsaved() || revisited) scheduleSync(0);
  for (const type of ["focus", "online"]) addEventListener(type, () => scheduleSync(0));
  document.addEventListener("visibilitychange", () => (unsaved() || !document.hidden) && enqueue(sync));
  addEventListener("beforeunload", (event) => wouldBeLost() && event.preventDefault());
}

if (revisited) addEventListener("pageshow", () => setTimeout(start), { once: true });
else start();
