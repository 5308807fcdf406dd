// Calls every route through types that were generated from openapi.yaml, with no cast.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

// Some routes can also answer in text or pictures, which this client does not ask for.
const client = createClient<paths, `application/${"json" | "problem+json"}`>({ baseUrl: process.argv[2] });
const board = ["RRG", "RGG"];

const { data: answer } = await client.POST("/v1/solve", { body: { board, solutions: 1 } });
assert.ok(answer?.presses);
const moves: number = answer.presses.reduce((sum, press) => sum + press.times, 0);
assert.deepEqual([answer.moves, moves, answer.optimal_count], [3, 3, "2"]);

const { error } = await client.POST("/v1/solve", { body: { board: ["RRG", "R"] } });
assert.equal(error?.code, "ragged_board");

const { data: checked } = await client.POST("/v1/check", { body: { board, presses: answer.presses } });
assert.equal(checked?.optimal, true);

const { data: made } = await client.POST("/v1/generate", { body: { layout: "hex", moves: 4 } });
assert.ok(made);
assert.equal((await client.POST("/v1/solve", { body: made.puzzles[0].puzzle })).data?.moves, 4);

const { data: batch } = await client.POST("/v1/batch", { body: { puzzles: [made.puzzles[0].puzzle, board, "RRG/R"] } });
assert.deepEqual(
  batch?.results.map((result) => result.error?.code ?? result.moves),
  [4, 3, "ragged_board"],
);

const { data: found } = await client.POST("/v1/inspect", { body: { rows: 4, cols: 4 } });
assert.deepEqual([found?.hardest?.moves, found?.distances?.[1]], [7, "16"]);

const { data: race } = await client.POST("/v1/compare", { body: { board, algorithms: ["greedy"] } });
assert.equal(race?.results[0].outcome, "solved");

const { data: analysis } = await client.POST("/v1/analyze", { body: { rows: 2, cols: 2, count: 2 } });
assert.deepEqual([analysis?.boards.length, analysis?.summary[0].outcomes.solved], [2, 2]);

assert.equal((await client.GET("/v1/info")).data?.limits.max_listed, 1000);
assert.deepEqual(
  [(await client.GET("/healthz")).data?.status, (await client.GET("/readyz")).data?.status],
  ["ok", "ok"],
);
// Prometheus fixes this format, and openapi-fetch takes any answer for JSON unless it is told.
assert.match((await client.GET("/metrics", { parseAs: "text" })).data ?? "", /flipflop_requests_total/);
console.log("The TypeScript client read every answer.");
