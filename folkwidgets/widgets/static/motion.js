// Throws tumble and pieces travel. The page already shows the result; this only leads the eye to it.

const TUMBLE_MS = 480;
const STEP_MS = 130;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// `data-fall` changed on an image. It flicks through `data-faces` so that nobody reads it before it lands.
// Returns the milliseconds until then.
export function tumble(image, sprites) {
  if (calm() || !image.dataset.fall) return 0;
  const faces = image.dataset.faces.split(" ");
  const spread = (size) => (Math.random() * 2 - 1) * size;
  const flick = () => (image.src = sprites(faces[Math.floor(Math.random() * faces.length)]));
  const spin = Number(image.dataset.spin ?? 400);
  const animation = image.animate(
    [
      { transform: `translate(${spread(70)}%, -45%) rotate(${spread(spin)}deg) scale(1.35)` },
      { transform: `translate(${spread(18)}%, 4%) rotate(${spread(spin / 3)}deg) scale(0.96)`, offset: 0.5 },
      { transform: `translate(${spread(6)}%, -9%) rotate(${spread(spin / 9)}deg) scale(1.08)`, offset: 0.75 },
      { transform: "none" },
    ],
    { duration: TUMBLE_MS, easing: "ease-out" },
  );
  flick();
  const flicking = setInterval(flick, 70);
  const land = () => {
    clearInterval(flicking);
    image.src = sprites(image.dataset.sprite);
  };
  animation.finished.then(land, land);
  return TUMBLE_MS;
}

// `data-path` lists "x,y" in hundredths of the parent, and ends where the element stands.
// A `.fw-gone` element is not on the board any more: it is seen only on its way.
export function travel(element) {
  if (calm() || !element.dataset.path) return;
  const points = element.dataset.path.split(" ").map((point) => point.split(",").map(Number));
  const [endX, endY] = points.at(-1);
  const { width, height } = element.parentElement.getBoundingClientRect();
  const at = (x, y, scale) => ({
    transform: `translate(${((x - endX) * width) / 100}px, ${((y - endY) * height) / 100}px) scale(${scale})`,
    opacity: 1,
    zIndex: 3,
  });
  const frames = points.flatMap(([x, y], step) => {
    const [lastX, lastY] = points[step - 1] ?? [];
    return step ? [at((x + lastX) / 2, (y + lastY) / 2, 1.3), at(x, y, 1)] : [at(x, y, 1)];
  });
  const wait = Number(element.dataset.wait ?? 0);
  if (wait) frames[0].zIndex = 1;
  if (element.classList.contains("fw-gone")) frames.push({ ...frames.at(-1), opacity: 0 });
  const duration = wait ? 4 * STEP_MS : (frames.length * STEP_MS) / 2;
  element.animate(frames, { duration, delay: wait * STEP_MS, fill: "backwards" });
}

// Words that tell what fell wait until it has landed.
export function holdBack(element, ms) {
  element.animate({ opacity: [0, 0] }, ms);
}

// "This comes first."
export function nudge(element) {
  if (!calm()) element.animate({ rotate: ["0deg", "-7deg", "7deg", "-4deg", "0deg"] }, 360);
}
