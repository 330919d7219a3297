// A photograph is many times what a page may send, so it is made small here first.
const PORTRAIT_SIDE = 440;

document.addEventListener("change", async ({ target }) => {
  const file = "portrait" in target.dataset && target.files[0];
  if (!file) return;
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, PORTRAIT_SIDE / Math.max(picture.width, picture.height));
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const carrier = document.querySelector("[data-portrait-carrier]");
    carrier.value = canvas.toDataURL("image/jpeg", 0.8);
    carrier.dispatchEvent(new Event("change"));
  } catch {
    toast(`${file.name} is not a picture that this browser can read.`, "refusal");
  }
  target.value = "";
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print(), true);

// In pixels, what both A4 and Letter hold. A long sheet is set wider and smaller until it fits.
const PAPER = { width: 700, height: 940 };

addEventListener("beforeprint", () => {
  const record = document.querySelector(".record");
  if (!record) return;
  let zoom = 0.8;
  record.classList.add("measured");
  for (; zoom > 0.05; zoom *= 0.94) {
    record.style.setProperty("--paper-width", `${PAPER.width / zoom}px`);
    if (record.offsetHeight * zoom <= PAPER.height) break;
  }
  record.classList.remove("measured");
  record.style.setProperty("--paper-zoom", zoom);
});
