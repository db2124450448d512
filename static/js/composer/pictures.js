// Uploads the pictures of a post that is being written.
import { byId } from "../dom.js";
import { insert } from "../typing.js";
import { splice, text } from "./form.js";
import { enqueue, send } from "./server.js";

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
export async function addPictures(files) {
  const { upload, uploading, picture } = byId("toolbar").dataset;
  const { most, tooLarge } = byId("picture-file").dataset;
  const error = byId("upload-error");
  error.hidden = true;
  let arrived = 0;
  const jobs = files.map((file) => {
    const marker = `(${uploading} ${++uploads})`;
    insert(text, `${marker}\n`);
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
