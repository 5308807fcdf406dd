// Says what went wrong in a player's words. The API's own are for programmers.

import { Failure, key } from "./api.js";

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Failure) return inPlainWords(error);
  return error instanceof Error ? error.message : String(error);
}

/** @param {Failure} failure */
function inPlainWords({ code, message, pointer }) {
  // The plain words below are about the board.
  if (pointer?.includes("/goal")) return `The goal does not fit. ${quoted(message)}`;
  const line = /\bline (\d+)/i.exec(message)?.[1] ?? "1";
  const place = line === "1" ? "" : ` in line ${line}`;
  switch (code) {
    case "unreachable":
      if (!navigator.onLine) return "You are offline. Your board is safe.";
      return "The service cannot be reached. It may have been stopped, or the connection lost.";
    case "overloaded":
      if (message.includes("stopping")) return "The service is being stopped. Try again once it is back.";
      return "The service is too busy just now.";
    case "unauthorized":
      return key.get() ? "The service did not accept that key." : "This service needs a key.";
    case "empty_board":
      return "The board has no cells.";
    case "ragged_board":
      return `The board's rows do not fit together${place}. Write _ for a missing tile, or choose another layout.`;
    case "unknown_symbol": {
      const symbol = /`(.+?)`/.exec(message)?.[1];
      const named = symbol ? `: “${symbol}”` : "";
      return `The board has a symbol${place} that is no state of this game${named}. Correct it, or choose more states.`;
    }
    case "ambiguous_board":
      if (message.includes("a square")) {
        return "That line could be a square or one row. Put / between the rows of a square, or after the one row.";
      }
      // For these too, the usual advice would be no help.
      if (/no code is run|the case|the box/.test(message)) return quoted(message);
      return `The board could be read in more than one way${place}. Choose its number of states, and write each row on a line with no gaps.`;
    case "not_generated":
      return "No such board turned up. Choose another size or difficulty.";
    // Only a link or a pasted request has fields, and then the service's own words name the one at fault.
    case "invalid_field":
    case "unknown_field":
    case "malformed_body":
      return quoted(message);
    case "limit_exceeded":
      return `That is more than this service allows. ${quoted(message)}`;
    default:
      return "The service could not do that.";
  }
}

/**
 * The service's words, with quotation marks, and without its list of all the fields that there are.
 * @param {string} detail
 */
const quoted = (detail) => detail.replace(/ The fields are .*/s, "").replace(/`(.*?)`/g, "“$1”");
