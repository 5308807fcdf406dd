// Says what went wrong in a player's words. The API's own are for programmers.

import { Failure, key } from "./api.js";

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Failure)) return error instanceof Error ? error.message : String(error);
  const line = /\bline (\d+)/i.exec(error.message);
  const place = line && line[1] !== "1" ? ` in line ${line[1]}` : "";
  const quoted = /`(.+?)`/.exec(error.message)?.[1];
  /** @type {Record<string, string>} */
  const words = {
    unreachable: navigator.onLine
      ? "The service cannot be reached. It may have been stopped, or the connection lost."
      : "You are offline. Your board is safe.",
    overloaded: error.message.includes("stopping")
      ? "The service is being stopped. Try again once it is back."
      : "The service is too busy just now.",
    unauthorized: key.get() ? "The service did not accept that key." : "This service needs a key.",
    empty_board: "The board has no cells.",
    ragged_board: `The board's rows do not fit together${place}. Write _ for a missing tile, or choose another layout.`,
    unknown_symbol: `The board has a symbol${place} that is no state of this game${quoted ? `: “${quoted}”` : ""}. Use 0 and 1, or R, G and B, or choose more states.`,
    ambiguous_board: `The board could be read in more than one way${place}. Choose its number of states, and write each row on a line with no gaps.`,
    invalid_field: error.message.includes("cube")
      ? "The board does not fold into a cube. It needs six square faces, with _ around them."
      : "The board and its rules do not go together.",
    limit_exceeded: "That is more than this service allows.",
    not_generated: "No such board turned up. Choose another size or difficulty.",
  };
  return words[error.code] ?? "The service could not do that.";
}
