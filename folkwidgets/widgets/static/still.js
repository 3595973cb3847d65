// @ts-check
// Turns a part's still, which is HTML with its own styles, into an image. lessons/stills.py writes it.

const STILL_WIDTH = 760;
const STILL_SCALE = 2;

/**
 * On a canvas, WebKit misplaces an outer shadow. Ours are rings, which an outline draws as well.
 * @param {HTMLElement} element
 */
function ringsAsOutline(element) {
  const shadows = getComputedStyle(element).boxShadow.match(/rgba?\(.+?\)[^,]+/g) ?? [];
  if (!shadows.length) return;
  element.style.boxShadow = shadows.filter((each) => each.endsWith("inset")).join() || "none";
  let inner = 0;
  for (const shadow of shadows) {
    const ring = shadow.match(/^(.+) 0px 0px 0px ([\d.]+)px$/);
    if (!ring) continue;
    element.style.outline = `${Number(ring[2]) - inner}px solid ${ring[1]}`;
    element.style.outlineOffset = `${inner}px`;
    inner = Number(ring[2]);
  }
}

/**
 * @param {string} html
 * @returns {Promise<Blob>} a PNG
 */
export async function stillAsImage(html) {
  // Laid out unseen, out of reach of the page's styles, to learn its height.
  const holder = document.body.appendChild(document.createElement("div"));
  holder.style.cssText = "all: initial; position: fixed; top: 0; right: 100vw";
  const sheet = holder.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
  sheet.style.cssText = `box-sizing: border-box; width: ${STILL_WIDTH}px; padding: 10px; background: #fff`;
  sheet.innerHTML = html;
  await Promise.allSettled([...sheet.querySelectorAll("img")].map((each) => each.decode()));
  for (const each of sheet.querySelectorAll("*")) if (each instanceof HTMLElement) ringsAsOutline(each);
  const size = `width="${STILL_WIDTH}" height="${sheet.offsetHeight}"`;
  const inside = new XMLSerializer().serializeToString(sheet);
  holder.remove();

  // WebKit misplaces what is in a moved or scaled foreignObject, so only the canvas scales.
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect ${size} fill="#fff"/><foreignObject ${size}>${inside}</foreignObject></svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`; // From a blob, it could taint the canvas.
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * STILL_SCALE;
  canvas.height = image.height * STILL_SCALE;
  const paint = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  paint();
  // WebKit has the drawings inside an image ready only some time after the image itself.
  await new Promise((resolve) => setTimeout(resolve, 300));
  paint();
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make the image.")))),
  );
}
