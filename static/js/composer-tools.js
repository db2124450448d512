// The toolbar's passages and pictures. The composer loads this when one is first used.

const byId = (id) => document.getElementById(id);

export function addBlock(button, { text, wrap }) {
  const { block, argument = "" } = button.dataset;
  const names = [...byId("toolbar").querySelectorAll("[data-name]:checked")].map((box) => box.dataset.name);
  const value = argument === "names" ? names.join(", ") : argument;
  const opener = value ? `[${block}=${value}]` : `[${block}]`;
  button.closest("details").open = false;
  wrap(opener, `[/${block}]`);
  const inside = text.selectionStart;
  // An example is left selected, to be typed over.
  if (value && argument !== "names") text.setSelectionRange(inside - 1 - value.length, inside - 1);
}

let uploads = 0;

// The server redraws one picture at a time, and answers "busy" when its queue is full.
async function retryWhileBusy(sent) {
  for (let seconds = 1; ; seconds++) {
    const answer = await sent();
    if (!answer.busy || seconds > 10) return answer;
    await new Promise((done) => setTimeout(done, seconds * 1000));
  }
}

// A marker holds the picture's place, which may be inside a secret, while typing goes on. Resolves to whether all arrived.
export async function addPictures(files, { text, insert, splice, enqueue, send }) {
  const { upload, uploading, picture } = byId("toolbar").dataset;
  const { most, tooLarge } = byId("picture-file").dataset;
  const error = byId("upload-error");
  error.hidden = true;
  let arrived = 0;
  const jobs = files.map((file) => {
    const marker = `(${uploading} ${++uploads})`;
    insert(`${marker}\n`);
    return enqueue(async () => {
      const body = new FormData();
      body.set("picture", file);
      const sent = () => send(upload, body, 300_000).then((response) => response.json()).catch(() => ({}));
      const answer = file.size > Number(most) ? { error: tooLarge } : await retryWhileBusy(sent);
      const at = text.value.indexOf(marker);
      if (at >= 0) splice(at, at + marker.length, answer.address ? `![${picture}](${answer.address})` : "");
      if (answer.address) return arrived++;
      error.textContent = `${file.name}: ${answer.error ?? error.dataset.text}`;
      error.hidden = false;
    });
  });
  await Promise.all(jobs);
  return arrived === files.length;
}
