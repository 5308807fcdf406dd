// The chart of growth: median time against the board's size, on a log scale.

import { make, range, svg } from "../common/dom.js";
import { ALGORITHMS, counted, duration, square } from "../common/words.js";
import { byAlgorithm, median } from "./charts.js";

const [FIRST, LAST] = [2, 10];
/** The powers of ten, in microseconds, at the bottom and the top. */
const [LOW, HIGH] = [-1, 6];
const EXACT = "Exact solver";

/** A place as a percentage, so that the chart fills any width and its text keeps its size. @type {(side: number, micros: number) => string[]} */
const place = (side, micros) => [
  `${3 + (94 * (side - FIRST)) / (LAST - FIRST)}%`,
  `${(100 * (HIGH - Math.min(HIGH, Math.max(LOW, Math.log10(micros))))) / (HIGH - LOW)}%`,
];

/** @param {import("../service/api.js").RacedBoard[][]} growth @param {number} limitMs */
export function growthChart(growth, limitMs) {
  const points = growth.flatMap((boards) => {
    const exact = {
      name: EXACT,
      micros: Math.max(1, median(boards.map(({ reference }) => reference.elapsed_us))),
      isCut: false,
    };
    return [...byAlgorithm(boards), exact].map((point) => ({ ...point, side: boards[0].reference.rows }));
  });
  /** @type {(micros: number, kind: string) => SVGElement} */
  const level = (micros, kind) =>
    svg("line", { class: kind, x1: 0, x2: "100%", y1: place(0, micros)[1], y2: place(0, micros)[1] });
  const frame = [
    ...range(LOW, HIGH).flatMap((power) => [
      level(10 ** power, "rule"),
      svg("text", { class: "tick", x: -6, y: place(0, 10 ** power)[1] }, duration(10 ** power)),
    ]),
    ...range(FIRST, LAST).map((side) =>
      svg("text", { class: "side", x: place(side, 1)[0], y: "100%", dy: 16 }, String(side)),
    ),
    level(limitMs * 1000, "bound"),
  ];
  const names = [...Object.values(ALGORITHMS).map(({ name }) => name), EXACT];
  const lines = names.map((name, index) => {
    const own = points.filter((point) => point.name === name);
    const parts = own.flatMap(({ side, micros, isCut }, at) => {
      const [[x, y], from] = [place(side, micros), own[Math.max(0, at - 1)]];
      const [x1, y1] = place(from.side, from.micros);
      const title = svg("title", {}, `${name}, ${square(side)}: ${isCut ? "over " : ""}${duration(micros)}`);
      return [
        svg("line", { x1, y1, x2: x, y2: y }),
        svg("circle", { class: isCut ? "cut" : "", cx: x, cy: y, r: isCut ? 6 : 3.5 }, title),
      ];
    });
    return svg("g", { class: `series series-${index}` }, ...parts);
  });
  const told = points.map(
    ({ name, side, micros, isCut }) => `${name} at ${side}: ${isCut ? "over " : ""}${duration(micros)}`,
  );
  const key = (/** @type {number} */ index) =>
    svg(
      "svg",
      { class: `series series-${index}`, "aria-hidden": "true" },
      svg("line", { x1: 0, x2: 24, y1: 5, y2: 5 }),
    );
  return make(
    "figure",
    "card chart growth",
    make("h3", "", "Growth: median time by the board's side, log scale"),
    make("div", "legend", ...names.map((name, index) => make("span", "", key(index), name))),
    make("div", "plot", svg("svg", { role: "img", "aria-label": told.join("; ") }, ...frame, ...lines)),
    make(
      "small",
      "",
      `${counted(growth[0].length, "board")} of each size. The dashed line is the limit of ${limitMs} ms, and a ring marks a run that a limit cut short.`,
    ),
  );
}
