// The composer's toolbar, and what is pasted or dropped. The longer code comes on first use.
import { byId } from "../dom.js";
import { insert, wrap } from "../typing.js";
import { form, text } from "./form.js";

const uploads = new Set();
// Resolves, once the uploads under way have ended, to whether every picture arrived.
export const picturesArrived = async () => (await Promise.all(uploads)).every(Boolean);

function addPictures(files) {
  const upload = import("./pictures.js").then((module) => module.addPictures(files), () => {
    Object.assign(byId("upload-error"), { hidden: false, textContent: byId("upload-error").dataset.text });
  });
  uploads.add(upload);
  upload.then(() => uploads.delete(upload));
}

function addBlock(button) {
  const { block, argument = "" } = button.dataset;
  const names = [...byId("toolbar").querySelectorAll("[data-name]:checked")].map((box) => box.dataset.name);
  const value = argument === "names" ? names.join(", ") : argument;
  const opener = value ? `[${block}=${value}]` : `[${block}]`;
  button.closest("details").open = false;
  wrap(text, opener, `[/${block}]`);
  const inside = text.selectionStart;
  // An example is left selected, to be typed over.
  if (value && argument !== "names") text.setSelectionRange(inside - 1 - value.length, inside - 1);
}

const formatting = () => import("./formatting.js");
form.addEventListener("focusin", formatting, { once: true });

form.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "add-picture") byId("picture-file").click();
  else if (button?.dataset.block) addBlock(button);
  else if (button?.dataset.format) (await formatting()).format(button.dataset.format, text);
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
    const words = await import("../rich-text.js").then((module) => module.fromClipboard(html), () => "");
    insert(text, words ? plain.match(/^ */)[0] + words + plain.match(/ *$/)[0] : plain);
  }
});

for (const type of ["dragover", "drop"]) {
  form.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") addPictures([...event.dataTransfer.files]);
  });
}
