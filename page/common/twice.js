// Makes a double click or a double tap count once, if it begins on an element with the attribute `data-once`.
//
// The first click may move or replace what is under the finger. So the second is known by its place and its time, and
// not by what it lands on.

const LONGEST_GAP_MS = 400;
const FURTHEST_PX = 24;

/**
 * The last click, if it was on such an element.
 * @type {MouseEvent | undefined}
 */
let first;
let isSecond = false;

/** @param {PointerEvent} down */
function onPointerDown(down) {
  if (!first) {
    isSecond = false;
    return;
  }
  const distance = Math.hypot(down.clientX - first.clientX, down.clientY - first.clientY);
  isSecond = down.timeStamp - first.timeStamp < LONGEST_GAP_MS && distance < FURTHEST_PX;
}

/** @param {MouseEvent} click */
function onClick(click) {
  if (isSecond) {
    click.preventDefault();
    click.stopPropagation();
    isSecond = false;
    first = undefined;
    return;
  }
  // A label passes its click on to its box, and in some browsers that has no place.
  if (click.target instanceof HTMLInputElement && click.detail === 0) return;
  first = click.target instanceof Element && click.target.closest("[data-once]") ? click : undefined;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("click", onClick, { capture: true });
