// Posts that arrive while one writes count as seen once they have been on screen.
import { byId } from "../dom.js";
import { field, text } from "./form.js";

const unseen = new Set();
// The references that "Roll now" leaves in the text do not count as words.
const hasWords = () => /\S/.test(text.value.replace(/\[#[^\]]*\]/g, ""));
let awaited, asked;
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) unseen.delete(target);
  noteSeen();
}, { rootMargin: "-60px 0px" });

function noteSeen() {
  for (const post of unseen) if (!post.matches(".post")) unseen.delete(post);
  const poll = byId("poll")?.dataset;
  if (poll && !unseen.size) [field("seen").value, field("round").value] = [poll.after, poll.round ?? field("round").value];
  byId("unseen").hidden = !unseen.size || !hasWords();
}

export const hasUnseen = () => unseen.size > 0;

export function markAllSeen() {
  unseen.clear();
  noteSeen();
}

export function showUnseen(marked) {
  const [first] = unseen;
  if (!first) return;
  const mark = byId("unseen-mark");
  first.before(mark);
  mark.hidden = !marked;
  (marked ? mark : first).scrollIntoView();
  markAllSeen();
}

// Runs `then` once whatever is new has reached the page.
export function fetchNews(then) {
  awaited = then;
  htmx.trigger("#poll", "poll");
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target?.id === "poll") [asked, awaited] = [awaited, null];
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.target?.id !== "poll" || !detail.successful) return;
  asked?.();
  asked = null;
});

document.addEventListener("candil:news", ({ detail }) => {
  // Posts that arrive before the first word is typed count as seen, like those that the page opened with.
  for (const post of hasWords() ? detail : []) {
    unseen.add(post);
    watcher.observe(post);
  }
  noteSeen();
});
