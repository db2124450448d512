// The composer: it saves and previews as one types, and sends its buttons without a reload.
// The text area is never replaced. What the server changes in it is spliced in around what was typed meanwhile.
(() => {
  const SAVE_AFTER = 700;
  const RETRY_AFTER = 5000;
  const byId = (id) => document.getElementById(id);
  const [form, text, toolbar] = ["composer", "text", "toolbar"].map(byId);
  const field = (name) => form.querySelector(`[name="${name}"]`);
  const address = form.getAttribute("action").split("#")[0];
  const editing = "editing" in form.dataset;
  // The server keeps no draft of an edit.
  const drafted = !editing || "drafted" in form.dataset;
  const newKey = () => [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => (byte % 36).toString(36)).join("");
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  // What is in the form

  const boxes = (name = "to") => [...form.querySelectorAll(`[name=${name}]`)];
  const ticked = (name) => boxes(name).filter((box) => box.checked).map((box) => box.value).sort();
  const toEnd = () => text.setSelectionRange(text.value.length, text.value.length);

  function readForm() {
    if (editing) return { text: text.value };
    const to = ticked("to");
    return { text: text.value, voice: byId("voice").value, to: to.length || field("private").checked ? to : null, next: ticked("next") };
  }

  function splice(start, end, words) {
    text.setRangeText(words, start, end, "preserve");
    changed();
  }

  // Inserts with execCommand where possible, so that the browser's undo works.
  function insert(words) {
    text.focus();
    if (document.activeElement === text && document.execCommand("insertText", false, words)) return;
    text.setRangeText(words, text.selectionStart, text.selectionEnd, "end");
    changed();
  }

  // Wraps the selection, which stays selected.
  function wrap(opener, closer) {
    const inside = text.selectionStart + opener.length;
    const words = text.value.slice(text.selectionStart, text.selectionEnd);
    insert(opener + words + closer);
    text.setSelectionRange(inside, inside + words.length);
  }

  function difference(from, to) {
    let [start, tail] = [0, 0];
    const most = Math.min(from.length, to.length);
    while (start < most && from[start] === to[start]) start++;
    while (tail < most - start && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
    return { start, end: from.length - tail, words: to.slice(start, to.length - tail) };
  }

  function rebase(from, to) {
    const { start, end, words } = difference(from, to);
    const typed = difference(from, text.value);
    const shift = text.value.length - from.length;
    const at = text.value.indexOf(from.slice(start, end));
    if (text.value === from || typed.start >= end) splice(start, end, words);
    else if (typed.end <= start) splice(start + shift, end + shift, words);
    else if (end > start && at >= 0) splice(at, at + end - start, words);
    else if (to) splice(text.value.length, text.value.length, `\n\n${to.includes(from) ? words : to}`);
  }

  // Applies to the form only the parts of `draft` that differ from `from`.
  function writeForm(draft, from) {
    if (draft.text !== from.text) rebase(from.text, draft.text);
    if (!from.text && text.value === draft.text) toEnd();
    if (editing) return;
    if (draft.voice !== from.voice && [...byId("voice").options].some(({ value }) => value === draft.voice)) byId("voice").value = draft.voice;
    if (!same(draft.next, from.next)) for (const box of boxes("next")) box.checked = draft.next?.includes(box.value) ?? false;
    if (same(draft.to, from.to)) return;
    field("private").checked = draft.to !== null;
    for (const box of boxes()) box.checked = draft.to?.includes(box.value) ?? false;
  }

  // The copy in localStorage: one for each writer and tab, holding only what the server does not have yet.

  const storagePrefix = `candil:draft:${field("owner").value}:${form.dataset.place}:`;
  const tab = storagePrefix + newKey();
  const COPIED_FIELDS = ["key", "follows", "base"];
  let saved, timer, copied;
  let waiting = [];
  const unsaved = () => !same(readForm(), saved);

  function saveLocalCopy() {
    try {
      if (unsaved()) localStorage.setItem(tab, JSON.stringify({ draft: readForm(), ...Object.fromEntries(COPIED_FIELDS.map((name) => [name, field(name)?.value])) }));
      else localStorage.removeItem(tab);
      copied = true;
    } catch {
      copied = false;
    }
  }

  function otherTabsCopies() {
    try {
      return Object.keys(localStorage).filter((name) => name.startsWith(storagePrefix) && name !== tab);
    } catch {
      return []; // Storage is switched off.
    }
  }

  // Restores local copies. Texts are joined only if they have the same voice and readers; the rest are offered later.
  function recover(names) {
    const copies = names.map((name) => ({ name, ...JSON.parse(localStorage.getItem(name)) })).filter(({ draft }) => draft);
    const typed = unsaved() && text.value.trim() ? [readForm()] : [];
    const [first] = [...typed, ...copies.map(({ draft }) => draft).sort((one, other) => !one.text.trim() - !other.text.trim())];
    const alike = copies.filter(({ draft }) => same([draft.voice, draft.to], [first.voice, first.to]));
    waiting = copies.filter((copy) => !alike.includes(copy) && copy.draft.text.trim()).map(({ name }) => name);
    if (!editing) byId("waiting-copy").hidden = !waiting.length;
    if (!alike.length) return;
    const texts = [...alike.map(({ draft }) => draft), ...typed].map((draft) => draft.text);
    const whole = [...new Set(texts)].filter((one, _, all) => !all.some((other) => other !== one && other.includes(one)));
    writeForm({ ...alike[0].draft, text: whole.join("\n\n") }, readForm());
    if (editing) byId("recovered").hidden = !unsaved();
    if (unsaved()) for (const name of COPIED_FIELDS) if (field(name)) field(name).value = alike[0][name] ?? "";
    saveLocalCopy();
    if (copied) for (const { name } of copies) if (!waiting.includes(name)) localStorage.removeItem(name);
  }

  function dropLocalCopy() {
    saved = readForm();
    saveLocalCopy();
  }

  // Talking to the server, one request at a time

  let queue = Promise.resolve();
  const enqueue = (job) => (queue = queue.then(job).catch(reportError));

  function showStatus(state) {
    for (const element of form.querySelectorAll("[data-when]")) element.hidden = element.dataset.when !== state;
  }

  function send(url, body, timeout = 30_000) {
    const token = document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=(\\w+)`)?.[1] ?? field("csrfmiddlewaretoken").value;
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
    if (answer.draft) {
      const untouched = same(readForm(), sent);
      writeForm(answer.draft, sent);
      if (drafted) field("key").value = answer.key;
      if (answer.revision) [field("follows").value, field("base").value, saved] = [answer.revision, answer.base, untouched ? readForm() : answer.draft];
      if (waiting.length && !unsaved() && !text.value.trim()) recover(waiting);
    }
    saveLocalCopy();
    renderParts(answer.parts);
    showStatus(!unsaved() && text.value.trim() ? "saved" : "");
    if (answer.revision && unsaved()) scheduleSync();
    else if (same(readForm(), sent) || answer.revision) clearTimeout(timer);
  }

  async function post(fields) {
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
  async function sync() {
    if (!drafted || unsaved()) return post({ preview: "yes" });
    const sent = readForm();
    const answer = await request(`${address}?owner=${field("owner").value}`);
    if (!answer || unsaved()) return;
    if (answer.draft.text === sent.text && !byId("conflict")) delete answer.parts.notice;
    // An open composer may turn private by itself, but never public, nor over to other addressees.
    if (!sent.text.trim() && !answer.draft.text.trim() && sent.to && String([...sent.to].sort()) !== String(answer.draft.to)) return showStatus("");
    applyAnswer(answer, sent);
  }

  function scheduleSync(wait = SAVE_AFTER) {
    clearTimeout(timer);
    timer = setTimeout(() => enqueue(sync), wait);
  }

  function changed() {
    saveLocalCopy();
    form.querySelector("[data-when=saved]")?.setAttribute("hidden", "");
    scheduleSync();
  }

  // Posts that arrive count as seen once they have been on screen.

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

  function showUnseen(marked) {
    const [first] = unseen;
    if (!first) return;
    const mark = byId("unseen-mark");
    first.before(mark);
    mark.hidden = !marked;
    (marked ? mark : first).scrollIntoView();
    unseen.clear();
    noteSeen();
  }

  // Runs `then` once whatever is new has reached the page.
  function fetchNews(then) {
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
    if (!form.ariaBusy && !unsaved()) enqueue(sync);
  });

  // Buttons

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
      if (answer.seen !== byId("poll").dataset.after || unseen.size) fetchNews(() => showUnseen(true));
      field("round").value = answer.round;
    } else if (answer.sent || rolling) {
      field("round").value = answer.round;
      if (answer.sent) document.dispatchEvent(new Event("candil:published"));
      fetchNews(() => {
        unseen.clear();
        noteSeen();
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
    const pressed = Promise.all(uploads).then((arrived) => (arrived.every(Boolean) ? enqueue(() => press(fields)) : scrollToShow(byId("upload-error"))));
    Promise.all([pressed, pause]).then(() => (form.ariaBusy = null));
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (event.defaultPrevented || button?.hasAttribute("formaction")) return;
    event.preventDefault();
    button?.closest("details.menu")?.removeAttribute("open");
    const fields = button?.name ? { [button.name]: button.value } : {};
    if (field("selection")) fields.selection = field("selection").value;
    pressOnce(fields);
  });

  let refusedTag = "";
  document.addEventListener("candil:insert", ({ detail }) => {
    if (detail.closer) return wrap(detail.text, detail.closer);
    // A second try takes the place of the tag that a refused one left.
    const left = refusedTag && detail.roll ? text.value.lastIndexOf(refusedTag) : -1;
    if (left >= 0) splice(left, left + refusedTag.length + (text.value[left + refusedTag.length] === " "), "");
    const start = text.selectionEnd;
    const space = /\S/.test(text.value[start - 1] ?? "") ? " " : "";
    text.selectionStart = start;
    insert(`${space}${detail.text}${/\s/.test(text.value[start] ?? "") ? "" : " "}`);
    // The server counts characters, and the browser UTF-16 units.
    const at = [...text.value.slice(0, start + space.length)].length;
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
  });

  // The toolbar, whose code comes on first use

  const tools = () => import(toolbar.dataset.tools);
  const editor = { text, insert, wrap, splice, enqueue, send };
  const uploads = new Set();
  function addPictures(files) {
    const upload = tools().then((module) => module.addPictures(files, editor), () => {
      Object.assign(byId("upload-error"), { hidden: false, textContent: byId("upload-error").dataset.text });
    });
    uploads.add(upload);
    upload.then(() => uploads.delete(upload));
  }
  const formatting = () => import(toolbar.dataset.formatting);
  form.addEventListener("focusin", formatting, { once: true });
  text.addEventListener("focus", () => form.classList.remove("just-rolled"));

  form.addEventListener("click", async ({ target }) => {
    const button = target.closest("button, a");
    if (!button) return;
    if (button.id === "cancel") dropLocalCopy();
    // The builder is drawn for the round that is being played.
    else if (button.id === "open-builder" && !editing) field("round").value = byId("poll")?.dataset.round ?? field("round").value;
    else if (button.id === "unseen") showUnseen(false);
    else if (button.id === "add-picture") byId("picture-file").click();
    else if (button.dataset.block) (await tools()).addBlock(button, editor);
    else if (button.dataset.format) (await formatting()).format(button.dataset.format, editor);
    else if (button.dataset.select) {
      text.focus();
      text.setSelectionRange(...button.dataset.select.split(",").map((at) => [...text.value].slice(0, at).join("").length));
    }
  });

  byId("picture-file").addEventListener("change", ({ target }) => {
    addPictures([...target.files]);
    target.value = "";
  });

  text.addEventListener("paste", async (event) => {
    const [plain, html] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    const files = [...event.clipboardData.files];
    // Some browsers copy an address as a link with its page's title.
    const isAddress = /^https?:\/\/\S+$/.test(plain.trim());
    // Word sends a picture of its text along with it.
    if (files.length && !(html && plain.trim())) {
      event.preventDefault();
      addPictures(files);
    } else if (!isAddress && /<(a|b|i|s|em|strong|del)[\s>]|font-weight:\s*(bold|[6-9]00)|font-style:\s*italic|line-through/i.test(html)) {
      event.preventDefault();
      const words = await import(toolbar.dataset.richText).then((module) => module.fromClipboard(html), () => "");
      insert(words ? plain.match(/^ */)[0] + words + plain.match(/ *$/)[0] : plain);
    }
  });

  for (const type of ["dragover", "drop"]) {
    form.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") addPictures([...event.dataTransfer.files]);
    });
  }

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

  // Going back or reloading, a browser refills the form with what it once held, over a draft that may be newer.
  const revisited = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

  function start() {
    if (revisited && copied === undefined) form.reset();
    // Whatever was typed before now is not saved yet.
    saved = "unsaved" in form.dataset ? null : { ...readForm(), text: text.defaultValue };
    recover(otherTabsCopies());
    if (document.activeElement !== text) toEnd();
    if (text.value.trim() || unsaved() || revisited) scheduleSync(0);
    for (const type of ["focus", "online"]) addEventListener(type, () => scheduleSync(0));
    document.addEventListener("visibilitychange", () => (unsaved() || !document.hidden) && enqueue(sync));
    addEventListener("beforeunload", (event) => unsaved() && !copied && event.preventDefault());
  }

  if (revisited) addEventListener("pageshow", () => setTimeout(start), { once: true });
  else start();
})();
