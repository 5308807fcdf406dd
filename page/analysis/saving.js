// Saves a chart as an SVG file that needs no style sheet.
//
// The file is traced from the chart as the browser has laid it out, so it has the same places, words and colours.

import { makeButton, save, svg } from "../common/dom.js";

/** What a shape or a label of an inner drawing gets from the style sheet. */
const LOOKS = ["fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", "text-anchor", "dominant-baseline"];
const CLEAR = "rgba(0, 0, 0, 0)";

/**
 * Gives a chart its button.
 * @param {HTMLElement} chart
 * @param {string} name
 */
export function withSaving(chart, name) {
  const saveChart = () => {
    const text = new XMLSerializer().serializeToString(traced(chart));
    save(`${name}.svg`, new Blob([text], { type: "image/svg+xml" }));
  };
  chart.append(makeButton("", saveChart, "Save as SVG"));
  return chart;
}

/** @param {HTMLElement} chart */
function traced(chart) {
  const { left, top, width, bottom } = chart.getBoundingClientRect();
  // The picture ends where the button begins.
  const height = (chart.querySelector("button")?.getBoundingClientRect().top ?? bottom) - top;
  const hatching = svg(
    "pattern",
    { id: "hatching", width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("rect", { width: 5, height: 8, fill: "#e79a1b" }),
  );
  const frame = { width, height, viewBox: `${left} ${top} ${width} ${height}`, "font-family": "system-ui, sans-serif" };
  return svg("svg", frame, hatching, ...shapesOf(chart));
}

/**
 * @param {Node} node
 * @returns {SVGElement[]}
 */
function shapesOf(node) {
  if (node instanceof Text) return linesOf(node);
  if (node instanceof SVGSVGElement) return [drawingOf(node)];
  if (!(node instanceof HTMLElement) || node instanceof HTMLButtonElement) return [];
  const fill = node.matches(".fill.limit") ? "url(#hatching)" : getComputedStyle(node).backgroundColor;
  const inner = [...node.childNodes].flatMap(shapesOf);
  return fill === CLEAR ? inner : [svg("rect", { ...boxOf(node), fill }), ...inner];
}

/** @param {Element} element */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** @param {SVGSVGElement} drawing */
function drawingOf(drawing) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const originals = drawing.querySelectorAll("*");
  for (const [index, part] of copy.querySelectorAll("*").entries()) {
    const style = getComputedStyle(originals[index]);
    for (const look of LOOKS) part.setAttribute(look, style.getPropertyValue(look));
  }
  return svg("svg", { ...boxOf(drawing), overflow: "visible" }, ...copy.childNodes);
}

/**
 * A label for each line that a text is broken into.
 * @param {Text} text
 */
function linesOf(text) {
  /** @type {{box: DOMRect, words: string[]}[]} */
  const lines = [];
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const box = range.getBoundingClientRect();
    const last = lines.at(-1);
    if (last?.box.top === box.top) last.words.push(word);
    else lines.push({ box, words: [word] });
  }
  const { color, fontSize, fontWeight } = getComputedStyle(text.parentElement ?? document.body);
  const look = { fill: color, "font-size": fontSize, "font-weight": fontWeight, "dominant-baseline": "central" };
  return lines.map(({ box, words }) => svg("text", { ...look, x: box.x, y: box.y + box.height / 2 }, words.join(" ")));
}
