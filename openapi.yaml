openapi: 3.1.0
info:
  title: flipflop
  description: |-
    Proves the fewest presses for Lights Out, FlipFlop and their relatives. Rows, columns and indices count from 0 at the top left. `null` for an optional field means absent, and named values ignore letter case, `-` and `_`. `/v1/info` gives the limits.

    **The query string.** On every route, a field that has a single value may stand in the query string and not in the body, as in `/v1/solve?goal=off&timeout_ms=500`. So may `algorithms` and `symbols`, with commas between their items, and `presses` as text. That is for a body that is just a board, in text or as a JSON array.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.3.0
servers:
- url: .
  description: Where this document is served
paths:
  /v1/solve:
    post:
      tags:
      - solve
      summary: Find the fewest presses
      description: |-
        Any `Content-Type` is accepted. A bare JSON array, or a body that is not JSON, is the board, and
        any scalar field may then be given in the query string.

        `Accept: text/plain` gives a picture in text, and `image/png` one in pixels.
        `application/x-ndjson` streams a `ProgressLine` as the search goes on, and then the answer, or
        `{"error": <problem>}`.
      operationId: solve
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
            examples:
              FlipFlop:
                value:
                  board:
                  - BBBGG
                  - BBBBG
                  - BBBBB
                  - GBBBB
                  - GGBBB
              Lights Out:
                description: The default goal is on. The handheld game and most contests want `off`.
                value:
                  board:
                  - '00000'
                  - '00100'
                  - '01110'
                  - '00100'
                  - '00000'
                  goal: off
              Linked cubes:
                value:
                  board:
                  - NESW
                  buttons:
                  - - 0
                    - 1
                  - - 0
                    - 1
                    - 2
                  - - 1
                    - 2
                    - 3
                  - - 2
                    - 3
                  goal: any
                  symbols: NESW
        required: true
      responses:
        '200':
          description: An answer of any status
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolveAnswer'
            text/plain:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
            image/png:
              schema:
                $ref: '#/components/schemas/Png'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/batch:
    post:
      tags:
      - solve
      summary: Solve many puzzles
      description: |-
        Each puzzle first gets an even share of the time, and the rest goes to the cheapest proofs. The
        body may also be JSON Lines of puzzles or boards, a text of several boards, or the answer of
        generate. A puzzle that has `presses` is checked.

        `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
      operationId: batch
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              puzzles:
              - board:
                - RRG
                - RGG
              - board:
                - '00'
                - '01'
                goal: off
        required: true
      responses:
        '200':
          description: An answer or an error for each puzzle
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
            text/plain:
              schema:
                type: string
            image/png:
              schema:
                $ref: '#/components/schemas/Png'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/compare:
    post:
      tags:
      - race
      summary: Race four classic algorithms on a board
      description: The board has plain rules, 2 or 3 states, and at most 10 rows and columns.
      operationId: compare
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CompareRequest'
            example:
              board:
              - '0011'
              - '0111'
              - '0111'
              - '0011'
              timeout_ms: 500
        required: true
      responses:
        '200':
          description: The exact answer, and each algorithm's
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CompareAnswer'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/analyze:
    post:
      tags:
      - race
      summary: Race them on many boards
      description: |-
        `Accept: application/x-ndjson` streams an `AnalyzedBoard` as each race ends, and then a
        `Conclusion`, or `{"error": <problem>}` if the analysis fails midway. `text/csv` gives a row for
        each board and algorithm.
      operationId: analyze
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
            example:
              cols: 4
              count: 5
              rows: 4
              seed: 1
        required: true
      responses:
        '200':
          description: Each board's race, and a summary for each algorithm
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalyzeAnswer'
            text/plain:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/generate:
    post:
      tags:
      - play
      summary: Make solvable boards
      description: |-
        The boards are distinct and not yet solved: uniform over such boards, or with exactly `moves` as
        their proven minimum. A seed gives the same boards in every release, or within a release if
        moves, `unique`, `distinct`, `exclude` or a mode are asked for.

        `Accept: image/png` gives a contact sheet: each board with its number and its minimum.
      operationId: generate
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateRequest'
            example:
              cols: 5
              goal: off
              moves: 8
              rows: 5
              seed: 1
        required: true
      responses:
        '200':
          description: Puzzles that are ready to post
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerateAnswer'
            text/plain:
              schema:
                type: string
            image/png:
              schema:
                $ref: '#/components/schemas/Png'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/check:
    post:
      tags:
      - play
      summary: Replay a player's presses, and give a hint
      description: |-
        As for solve, a body that is no JSON object is the board. The query string may then have
        `presses` such as `0,0 1,2`.
      operationId: check
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckRequest'
            example:
              board:
              - RRG
              - RGG
              presses:
              - col: 0
                row: 0
        required: true
      responses:
        '200':
          description: The board after the presses, and the way on
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckAnswer'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/inspect:
    post:
      tags:
      - play
      summary: Find out what rules allow
      description: |-
        How many boards can be solved, the presses that change nothing, a hardest board, and how many
        boards need each number of moves.
      operationId: inspect
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InspectRequest'
            example:
              cols: 5
              goal: off
              rows: 5
        required: true
      responses:
        '200':
          description: All that the time allowed
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InspectAnswer'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /v1/info:
    get:
      tags:
      - operate
      summary: The version, the limits and the hardware in use
      operationId: info
      parameters:
      - $ref: '#/components/parameters/X-Request-Id'
      - $ref: '#/components/parameters/traceparent'
      responses:
        '200':
          description: About this replica
          headers:
            X-Request-Id:
              schema:
                type: string
              description: The caller's own ID for the request, or else a new one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Info'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - {}
      - api_key: []
  /healthz:
    get:
      tags:
      - operate
      summary: Liveness
      operationId: healthz
      responses:
        '200':
          description: The process answers
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      tags:
      - operate
      summary: Readiness
      operationId: readyz
      responses:
        '200':
          description: It takes requests
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: It is stopping
          headers:
            Retry-After:
              schema:
                type: integer
                format: int32
                minimum: 0
              description: The seconds to wait
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                code: overloaded
                detail: This replica is stopping. Try another.
                status: 503
                title: Service Unavailable
  /metrics:
    get:
      tags:
      - operate
      summary: Metrics for Prometheus
      operationId: metrics
      responses:
        '200':
          description: The text exposition format
          content:
            text/plain:
              schema:
                type: string
components:
  schemas:
    Algorithm:
      type: string
      description: One of the four classic algorithms.
      enum:
      - greedy
      - divide_and_conquer
      - backtracking
      - bfs
    AnalyzeAnswer:
      allOf:
      - $ref: '#/components/schemas/Conclusion'
      - type: object
        required:
        - boards
        properties:
          boards:
            type: array
            items:
              $ref: '#/components/schemas/AnalyzedBoard'
    AnalyzeRequest:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        rows:
          type: integer
          description: By default 6. With `buttons`, `masks` or `edges` and no size, the board has the size of the goal board, or else is one row that is just long enough.
          minimum: 1
        cols:
          type: integer
          description: By default 6.
          minimum: 1
        sizes:
          type:
          - array
          - 'null'
          items:
            type: integer
            maximum: 10
            minimum: 1
          description: The sides of square boards to race on, for the answer's `growth`. It cannot go with `rows` or `cols`.
          minItems: 1
        count:
          type: integer
          description: How many boards to make. By default 30. With `sizes` it is so many of each size, or all if there are fewer.
          minimum: 1
        seed:
          type: integer
          description: Fixes the boards. By default a random one, which the answer gives.
          maximum: 9007199254740991
          minimum: 0
        boards:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Board'
          description: The boards to race on. It cannot go with `rows`, `cols`, `sizes`, `count` or `seed`.
          minItems: 1
        algorithms:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Algorithm'
          description: Which algorithms race. By default all four.
          minItems: 1
        state_cap:
          allOf:
          - type: integer
            default: 1000000
            minimum: 1
          description: The most states that `bfs` may hold.
        repeats:
          allOf:
          - type: integer
            default: 5
            minimum: 1
          description: How many timed runs to make, as far as the time allows.
        fallback:
          allOf:
          - type: boolean
            default: true
          description: Whether greedy's answer stands in for an algorithm that hit a limit.
        improved:
          allOf:
          - type: boolean
            default: false
          description: Whether backtracking prunes, `bfs` meets in the middle, and repeated presses cancel.
        timeout_ms:
          allOf:
          - type: integer
            default: 200
            minimum: 1
          description: Each algorithm's time for a board, repeats included.
      additionalProperties: false
    AnalyzedBoard:
      type: object
      description: One board's race. In a stream, every line but the last.
      required:
      - board
      - reference
      - reference_time
      - results
      properties:
        board:
          type: array
          items:
            type: string
        reference:
          $ref: '#/components/schemas/SolveAnswer'
        reference_time:
          $ref: '#/components/schemas/Timing'
        results:
          type: array
          items:
            $ref: '#/components/schemas/RaceResult'
    BatchAnswer:
      type: object
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
          description: In the order of the puzzles.
    BatchPuzzle:
      anyOf:
      - $ref: '#/components/schemas/PuzzleRequest'
      - $ref: '#/components/schemas/Board'
      - $ref: '#/components/schemas/RatedPuzzle'
      description: A puzzle, just its board, or an item of generate's answer.
    BatchRequest:
      type: object
      required:
      - puzzles
      properties:
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/BatchPuzzle'
          description: A puzzle that cannot be read fails alone. The fields beside this list are defaults for each.
        seed:
          type: integer
          description: It changes nothing. It may stand here so that generate's answer can be sent as it is.
          maximum: 9007199254740991
          minimum: 0
        short:
          type:
          - array
          - 'null'
          items:
            type: integer
            maximum: 4294967295
            minimum: 0
          description: The same.
        rows:
          type: integer
          description: The board's rows. It cuts a flat list or a single line into rows, and says that blank lines do not part boards.
          minimum: 1
        cols:
          type: integer
          description: The board's columns. It too cuts a flat list or a single line into rows.
          minimum: 1
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          type: boolean
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          type: boolean
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        costs:
          $ref: '#/components/schemas/Costs'
          description: What one press of each button costs. The answer has the least `cost`, and of those the fewest `moves`. Only in the mode `free`, and only for solve, batch and check.
        most_presses:
          $ref: '#/components/schemas/MostPresses'
          description: How often each button may be pressed, forwards and backwards together. Only in the mode `free`, and only for solve, batch and check.
        par:
          type: integer
          description: The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
          maximum: 4294967295
          minimum: 0
        meta:
          $ref: '#/components/schemas/Meta'
          description: For notes of your own. It is not read.
        timeout_ms:
          type: integer
          description: How long the whole request may take, any wait for a core included.
          minimum: 1
        compact:
          type: boolean
          description: Leaves `presses` out. That is always so above 65,536 cells.
        solutions:
          type: integer
          description: Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
          minimum: 0
        nearest:
          type: boolean
          description: For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
        echo:
          type: boolean
          description: 'Adds `puzzle` to the answer: the puzzle as it was read.'
        presses:
          $ref: '#/components/schemas/Presses'
          description: The presses so far. A puzzle of a batch that has them is checked, and not solved.
        grade:
          type: boolean
          description: Adds `grade` to the answer for the `presses`. One that is forbidden or off the board then ends the replay, and is no error.
      additionalProperties: false
    BatchResult:
      type: object
      description: An answer as solve gives it, or for a puzzle with `presses` as check does. Else it is just an `error` and any `id`. A puzzle that was not even read in time is `unknown`, and has no `goal` or size.
      properties:
        id: {}
        status:
          $ref: '#/components/schemas/Status'
        stopped:
          $ref: '#/components/schemas/Stopped'
        moves:
          type:
          - integer
          - 'null'
          format: int64
        cost:
          type: integer
          format: int64
          minimum: 0
        lower_bound:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        par_holds:
          type:
          - boolean
          - 'null'
        goal:
          type: string
        presses:
          type: array
          items:
            $ref: '#/components/schemas/Press'
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
        certificate:
          type: array
          items:
            type: string
        rows:
          type: integer
          minimum: 0
        cols:
          type: integer
          minimum: 0
        states:
          $ref: '#/components/schemas/States'
        solution_count:
          type:
          - string
          - 'null'
        optimal_count:
          type:
          - string
          - 'null'
        solutions:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
        solutions_stopped:
          $ref: '#/components/schemas/Stopped'
        nearest:
          $ref: '#/components/schemas/Nearest'
        puzzle:
          $ref: '#/components/schemas/PuzzleRequest'
        method:
          type: array
          items:
            type: string
        elapsed_us:
          type: integer
          format: int64
          minimum: 0
        solved:
          type: boolean
        board:
          type: array
          items:
            type: string
        moves_used:
          type: integer
          format: int64
          minimum: 0
        cost_used:
          type: integer
          format: int64
          minimum: 0
        remaining:
          $ref: '#/components/schemas/SolveAnswer'
        hint:
          oneOf:
          - $ref: '#/components/schemas/Press'
            description: One press of that answer. Null if there is none.
          - type: 'null'
        minimum:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        minimum_cost:
          type: integer
          format: int64
          minimum: 0
        optimal:
          type:
          - boolean
          - 'null'
        grade:
          $ref: '#/components/schemas/Grade'
        error:
          $ref: '#/components/schemas/Problem'
    Board:
      anyOf:
      - type: array
        items:
          type: string
        description: A string for each row, with a symbol for each cell and `_` for a hole.
      - type: string
      - type: array
        items:
          type: array
          items: {}
        description: A list for each row. A cell is a number, a symbol, `true` for on, or `null` for a hole.
      - type: array
        items:
          type: integer
          format: int64
        description: A flat list, which needs `rows` or `cols`.
      description: Rows, or one text with newlines, `|` or `/` between rows, or a game ID of Flip.
    Cause:
      type: string
      description: 'For `not_generated`: `time` if a longer `timeout_ms` might do, `out_of_reach` if none that is allowed would, and `impossible` if too few such boards exist. For `invalid_field`: `illegal_press` if the mode or `most_presses` forbids a press.'
      enum:
      - time
      - impossible
      - out_of_reach
      - illegal_press
    Cell:
      type: object
      description: A cell, counted from 0 at the top left.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
      additionalProperties: false
    CheckAnswer:
      type: object
      required:
      - solved
      - board
      - moves_used
      - remaining
      - hint
      - minimum
      - optimal
      properties:
        id:
          description: The puzzle's own string or number, if it has one.
        solved:
          type: boolean
        board:
          type: array
          items:
            type: string
          description: The board after the presses.
        moves_used:
          type: integer
          format: int64
          minimum: 0
        cost_used:
          type: integer
          format: int64
          description: 'With `costs`: what the presses cost.'
          minimum: 0
        remaining:
          $ref: '#/components/schemas/SolveAnswer'
          description: The answer from that board.
        hint:
          oneOf:
          - $ref: '#/components/schemas/Press'
            description: One press of that answer. Null if there is none.
          - type: 'null'
        minimum:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Once `solved`: the proven minimum from the starting board. Else null, as it is if unproven.'
          minimum: 0
        minimum_cost:
          type: integer
          format: int64
          description: 'With `costs`, unless `minimum` is null: the least cost. `minimum` is the fewest moves at that cost.'
          minimum: 0
        optimal:
          type:
          - boolean
          - 'null'
          description: Whether `moves_used` is that minimum, and `cost_used` too. Null when `minimum` is.
        par_holds:
          type:
          - boolean
          - 'null'
          description: 'With `par`: whether that is the minimum of the starting board. Null while the bounds leave it open.'
        grade:
          $ref: '#/components/schemas/Grade'
          description: With `grade`.
        puzzle:
          $ref: '#/components/schemas/PuzzleRequest'
          description: 'With `echo`: the starting puzzle as it was read, in the form that generate writes.'
    CheckRequest:
      type: object
      required:
      - board
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The state of each cell.
        rows:
          type: integer
          description: The board's rows. It cuts a flat list or a single line into rows, and says that blank lines do not part boards.
          minimum: 1
        cols:
          type: integer
          description: The board's columns. It too cuts a flat list or a single line into rows.
          minimum: 1
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          allOf:
          - type: boolean
            default: false
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          allOf:
          - type: boolean
            default: false
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        costs:
          $ref: '#/components/schemas/Costs'
          description: What one press of each button costs. The answer has the least `cost`, and of those the fewest `moves`. Only in the mode `free`, and only for solve, batch and check.
        most_presses:
          $ref: '#/components/schemas/MostPresses'
          description: How often each button may be pressed, forwards and backwards together. Only in the mode `free`, and only for solve, batch and check.
        id:
          $ref: '#/components/schemas/Id'
          description: The caller's own name for the puzzle. The answer repeats it.
        par:
          type: integer
          description: The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
          maximum: 4294967295
          minimum: 0
        meta:
          $ref: '#/components/schemas/Meta'
          description: For notes of your own. It is not read.
        timeout_ms:
          allOf:
          - type: integer
            default: 5000
            minimum: 1
          description: How long the whole request may take, any wait for a core included.
        compact:
          allOf:
          - type: boolean
            default: false
          description: Leaves `presses` out. That is always so above 65,536 cells.
        solutions:
          type: integer
          description: Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
          minimum: 0
        nearest:
          allOf:
          - type: boolean
            default: false
          description: For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
        echo:
          allOf:
          - type: boolean
            default: false
          description: 'Adds `puzzle` to the answer: the puzzle as it was read.'
        presses:
          $ref: '#/components/schemas/Presses'
          description: The presses so far. A puzzle of a batch that has them is checked, and not solved.
        grade:
          allOf:
          - type: boolean
            default: false
          description: Adds `grade` to the answer for the `presses`. One that is forbidden or off the board then ends the replay, and is no error.
      additionalProperties: false
    Code:
      type: string
      description: A stable name for the kind of error.
      enum:
      - malformed_body
      - unauthorized
      - not_found
      - method_not_allowed
      - request_timeout
      - body_too_large
      - unsupported_encoding
      - invalid_field
      - unknown_field
      - empty_board
      - ragged_board
      - unknown_symbol
      - ambiguous_board
      - limit_exceeded
      - not_generated
      - internal
      - overloaded
    CompareAnswer:
      type: object
      required:
      - reference
      - reference_time
      - results
      properties:
        id:
          description: The puzzle's own string or number, if it has one.
        par_holds:
          type:
          - boolean
          - 'null'
          description: 'With `par`: whether that is the minimum. Null while the bounds leave it open.'
        reference:
          $ref: '#/components/schemas/SolveAnswer'
          description: The exact solver's answer. Its `elapsed_us` is the median of `reference_time`, rounded up.
        reference_time:
          $ref: '#/components/schemas/Timing'
          description: The exact solver's time, taken as that of the algorithms is.
        results:
          type: array
          items:
            $ref: '#/components/schemas/RaceResult'
    CompareRequest:
      type: object
      required:
      - board
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The state of each cell.
        rows:
          type: integer
          description: The board's rows. It cuts a flat list or a single line into rows, and says that blank lines do not part boards.
          minimum: 1
        cols:
          type: integer
          description: The board's columns. It too cuts a flat list or a single line into rows.
          minimum: 1
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        id:
          $ref: '#/components/schemas/Id'
          description: The caller's own name for the puzzle. The answer repeats it.
        par:
          type: integer
          description: The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
          maximum: 4294967295
          minimum: 0
        meta:
          $ref: '#/components/schemas/Meta'
          description: For notes of your own. It is not read.
        algorithms:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Algorithm'
          description: Which algorithms race. By default all four.
          minItems: 1
        state_cap:
          allOf:
          - type: integer
            default: 1000000
            minimum: 1
          description: The most states that `bfs` may hold.
        repeats:
          allOf:
          - type: integer
            default: 5
            minimum: 1
          description: How many timed runs to make, as far as the time allows.
        fallback:
          allOf:
          - type: boolean
            default: true
          description: Whether greedy's answer stands in for an algorithm that hit a limit.
        improved:
          allOf:
          - type: boolean
            default: false
          description: Whether backtracking prunes, `bfs` meets in the middle, and repeated presses cancel.
        timeout_ms:
          type: integer
          description: Each algorithm's time, repeats included. By default 10,000, but 5,000 for `bfs`.
          minimum: 1
      additionalProperties: false
    Conclusion:
      type: object
      description: What an analysis found. In a stream, the last line.
      required:
      - seed
      - summary
      - truncated
      properties:
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Null for the caller's own boards.
          minimum: 0
        summary:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
          description: Over all the boards.
        growth:
          type: array
          items:
            $ref: '#/components/schemas/Growth'
          description: 'With `sizes`: each size that was reached, in their order.'
        truncated:
          type: boolean
          description: Whether time ran out before the last board ended.
    Costs:
      type: array
      items: {}
      description: |-
        A number from 0 to 1,000,000 for each button. Where the cells are the buttons, it has one for each
        place in reading order, or rows in the shape of the board.
    Distinct:
      type: string
      description: '`symmetry`: no board is a rotation or reflection of another that keeps the rules and the goal.'
      enum:
      - symmetry
    Edge:
      type: array
      items:
        type: integer
        format: int32
        minimum: 0
      description: Two neighbours, by their indices in reading order.
    Failure:
      type: object
      description: An error in the place of an answer, as on the last line of a stream.
      required:
      - error
      properties:
        id: {}
        error:
          $ref: '#/components/schemas/Problem'
    First:
      type: string
      description: The kind of cell on which the first press falls.
      enum:
      - lit
      - unlit
    Game:
      type: string
      description: Lights Out has two states, and FlipFlop three.
      enum:
      - lights_out
      - flipflop
    GenerateAnswer:
      type: object
      required:
      - seed
      - puzzles
      properties:
        seed:
          type: integer
          format: int64
          minimum: 0
        short:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: 'With a range of minima: those that had fewer boards than their share, in rising order.'
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/GeneratedPuzzle'
    GenerateRequest:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          allOf:
          - type: boolean
            default: false
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          allOf:
          - type: boolean
            default: false
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        rows:
          type: integer
          description: By default 6. With `buttons`, `masks` or `edges` and no size, the board has the size of the goal board, or else is one row that is just long enough.
          minimum: 1
        cols:
          type: integer
          description: By default 6.
          minimum: 1
        shape:
          $ref: '#/components/schemas/Board'
          description: A board whose size and holes are kept. It cannot go with `rows`, `cols` or `side`.
        side:
          type: integer
          description: The cells along each side of a `hex` board (by default 4) or a `cube` (3). It cannot go with `rows` or `cols`.
          minimum: 1
        count:
          allOf:
          - type: integer
            default: 1
            minimum: 1
          description: How many boards to make.
        seed:
          type: integer
          description: Fixes the boards. By default a random one, which the answer gives.
          maximum: 9007199254740991
          minimum: 0
        moves:
          type: integer
          description: The proven minimum that every board must have. It cannot go with `min_moves` or `max_moves`.
          maximum: 4294967295
          minimum: 1
        min_moves:
          type: integer
          description: 'Only with `max_moves`, in place of `moves`: minima are spread evenly over this range, in rising order. One that has too few boards gives its share to the others, and with `count` 1 the seed chooses. By default 1.'
          maximum: 4294967295
          minimum: 1
        max_moves:
          type: integer
          description: The highest minimum of that range.
          maximum: 4294967295
          minimum: 1
        unique:
          allOf:
          - type: boolean
            default: false
          description: Each board has exactly one optimal solution. Only in the mode `free`.
        distinct:
          $ref: '#/components/schemas/Distinct'
        exclude:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/BatchPuzzle'
          description: Boards or puzzles that must not be made. With `distinct`, nor may their rotations and reflections. Only a puzzle's board counts.
        timeout_ms:
          allOf:
          - type: integer
            default: 5000
            minimum: 1
          description: How long making and proving all the boards may take.
      additionalProperties: false
    GeneratedPuzzle:
      type: object
      required:
      - puzzle
      - moves
      properties:
        puzzle:
          $ref: '#/components/schemas/PuzzleRequest'
        moves:
          type: integer
          format: int64
          description: The proven minimum.
          minimum: 0
    Goal:
      anyOf:
      - type: string
      - type: integer
        format: int64
      - type: boolean
      - type: array
        items:
          type: string
      - type: array
        items:
          type: array
          items: {}
      description: |-
        A state for every cell, by its symbol or number; `any` for whichever is cheapest; or a board, in
        which `?` may end in any state.
    Grade:
      type: object
      description: How well the player did. A figure that was not proven in time is null.
      required:
      - minimum
      - wasted
      - solved_after
      - forbidden
      - best_presses
      properties:
        minimum:
          type:
          - integer
          - 'null'
          format: int64
          description: The starting board's minimum, whether or not the player won. Null if it is unsolvable.
          minimum: 0
        wasted:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            `moves_used`, plus the moves that remain, less `minimum`. Null if the board left is
            unsolvable. Only with `costs` can it be negative.
        solved_after:
          type:
          - integer
          - 'null'
          format: int64
          description: After how many moves the goal was first reached. Null if it never was.
          minimum: 0
        forbidden:
          type:
          - integer
          - 'null'
          description: The index in `presses` of the one that ended the replay. Null if none did.
          minimum: 0
        best_presses:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Press'
          description: Every press that begins a shortest solution from here, in the order of the buttons.
        stopped:
          $ref: '#/components/schemas/Stopped'
          description: Why some figure was not proven, if one was not.
    Growth:
      type: object
      description: The races on the boards of one size.
      required:
      - side
      - rows
      - cols
      - count
      - summary
      - exact_us
      properties:
        side:
          type:
          - integer
          - 'null'
          description: Null unless they are square.
          minimum: 0
        rows:
          type: integer
          minimum: 0
        cols:
          type: integer
          minimum: 0
        count:
          type: integer
          description: How many boards were raced.
          minimum: 0
        summary:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        exact_us:
          type: number
          format: double
          description: The exact solver's time, taken as a summary's `median_us` is.
    Hardest:
      type: object
      description: The hardest board that was found. It is `optimal` when `moves` meets `upper_bound`.
      required:
      - status
      - board
      - moves
      - upper_bound
      properties:
        status:
          $ref: '#/components/schemas/Proof'
        board:
          type: array
          items:
            type: string
        moves:
          type: integer
          format: int64
          description: Its proven minimum.
          minimum: 0
        upper_bound:
          type:
          - integer
          - 'null'
          format: int64
          description: No board needs more. Outside the mode `free`, it is null unless `distances` is known.
          minimum: 0
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          example: ok
    Id:
      anyOf:
      - type: string
      - type: number
        format: double
      description: The caller's own name for a puzzle.
    Info:
      type: object
      required:
      - version
      - threads
      - vector_instructions
      - memory_budget_mb
      - queue
      - limits
      properties:
        version:
          type: string
        threads:
          type: integer
          description: The solver's threads.
          minimum: 0
        vector_instructions:
          type: string
          description: 'The vector instructions in use: `avx512`, `avx2`, `sse4.2`, `neon` or `portable`.'
        memory_budget_mb:
          type: integer
          minimum: 0
        queue:
          type: integer
          description: How many long jobs there may be beyond one for each thread.
          minimum: 0
        limits:
          $ref: '#/components/schemas/Limits'
    InspectAnswer:
      type: object
      description: Counts are decimal strings. What the time did not allow is null.
      required:
      - nullity
      - solution_count
      - board_count
      - solvable_count
      - quiet_patterns
      - hardest
      - distances
      properties:
        stopped:
          $ref: '#/components/schemas/Stopped'
          description: Why something is null or unproven. Distances that could not be had in time are not begun.
        nullity:
          type:
          - integer
          - 'null'
          description: How many generators the kernel has. Null outside the mode `free`.
          minimum: 0
        solution_count:
          type:
          - string
          - 'null'
          description: How many solutions each solvable board has. Null outside the mode `free`.
        board_count:
          type: string
        solvable_count:
          type:
          - string
          - 'null'
        quiet_patterns:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
          description: |-
            Generators of the kernel: grids of presses that change nothing. Up to `quiet` are listed,
            and no more cells than `max_cells`. Null outside the mode `free`.
        hardest:
          oneOf:
          - $ref: '#/components/schemas/Hardest'
          - type: 'null'
        distances:
          type:
          - array
          - 'null'
          items:
            type: string
          description: For 0, 1, 2… moves, how many boards need exactly that many.
    InspectRequest:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          allOf:
          - type: boolean
            default: false
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          allOf:
          - type: boolean
            default: false
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        rows:
          type: integer
          description: By default 6. With `buttons`, `masks` or `edges` and no size, the board has the size of the goal board, or else is one row that is just long enough.
          minimum: 1
        cols:
          type: integer
          description: By default 6.
          minimum: 1
        shape:
          $ref: '#/components/schemas/Board'
          description: A board whose size and holes are kept. It cannot go with `rows`, `cols` or `side`.
        side:
          type: integer
          description: The cells along each side of a `hex` board (by default 4) or a `cube` (3). It cannot go with `rows` or `cols`.
          minimum: 1
        quiet:
          allOf:
          - type: integer
            default: 16
            minimum: 0
          description: How many quiet patterns to list.
        timeout_ms:
          allOf:
          - type: integer
            default: 5000
            minimum: 1
          description: How long it may take.
      additionalProperties: false
    Layout:
      type: string
      description: '`hex`: each row is centred on the next, and one cell longer or shorter. `hex_odd_rows`, `hex_even_rows`: a rectangle with those rows half a cell to the right. `cube`: a net of six square faces, with `_` around it.'
      enum:
      - grid
      - hex
      - hex_odd_rows
      - hex_even_rows
      - cube
    Limits:
      type: object
      required:
      - max_body_bytes
      - max_plain_side
      - max_general_side
      - max_row_column_side
      - max_buttons
      - max_button_entries
      - max_mode_cells
      - max_edges
      - max_offsets
      - max_offset_reach
      - max_cells
      - max_timeout_ms
      - max_batch
      - max_generate
      - max_listed
      - max_inspect_cells
      - max_analyze
      - max_analyze_ms
      - max_repeats
      - max_state_cap
      - max_name_bytes
      - max_meta_bytes
      - max_exclude
      - max_presses
      - max_times
      properties:
        max_body_bytes:
          type: integer
          description: Bytes in a request's body
        max_plain_side:
          type: integer
          description: Rows, and columns, of a plain board with 2 or 3 states
        max_general_side:
          type: integer
          description: The side of the largest square board under any other rules. Any shape may have as many cells
        max_row_column_side:
          type: integer
          description: The side of the largest square board with the pattern `row_column`
        max_buttons:
          type: integer
          description: Buttons in `buttons` or `masks`, and cells in a Flip game ID
        max_button_entries:
          type: integer
          description: Steps that all the `buttons` or `masks` make together
        max_mode_cells:
          type: integer
          description: Cells, without the holes, outside the mode `free`
        max_edges:
          type: integer
          description: Pairs in `edges`
        max_offsets:
          type: integer
          description: Offsets in a pattern
        max_offset_reach:
          type: integer
          description: How far an offset may reach on any board. On a larger one, it may reach across
        max_cells:
          type: integer
          description: Cells in one request or answer, all boards together
        max_timeout_ms:
          type: integer
          description: The largest `timeout_ms`
        max_batch:
          type: integer
          description: Puzzles in a batch
        max_generate:
          type: integer
          description: Boards from one call to generate
        max_listed:
          type: integer
          description: The largest `solutions`, and the largest `quiet`
        max_inspect_cells:
          type: integer
          description: Cells of rules to inspect
        max_analyze:
          type: integer
          description: Boards in an analysis
        max_analyze_ms:
          type: integer
          description: Milliseconds that an analysis may take
        max_repeats:
          type: integer
          description: The largest `repeats`
        max_state_cap:
          type: integer
          description: The largest `state_cap`
        max_name_bytes:
          type: integer
          description: Bytes in a puzzle's `id`, and in a word of `symbols`
        max_meta_bytes:
          type: integer
          description: Bytes in a puzzle's `meta`
        max_exclude:
          type: integer
          description: Boards that generate is to exclude
        max_presses:
          type: integer
          description: Presses to check
        max_times:
          type: integer
          description: The largest `times` of a press
    Mask:
      anyOf:
      - type: array
        items:
          type: integer
          format: int64
      - type: string
      description: |-
        How far a button moves each cell: a number from -15 to 15 for each, or a hex digit for each. Above
        16 states the numbers may reach ±10^15, and in a text they are decimal and stand apart.
    Meta:
      description: Any JSON.
    Mode:
      type: string
      description: 'Which presses may be made. `free`: any. `lit`: on cells in any state but 0. `unlit`: on cells in state 0. `alternate`: those two in turn. `bounded`: any that take no cell past the first or the last state.'
      enum:
      - free
      - lit
      - unlit
      - alternate
      - bounded
    MostPresses:
      anyOf:
      - type: integer
        format: int64
        minimum: 0
      - type: array
        items: {}
      description: One number for all buttons, or a list in the form of `costs`, in which `null` is no limit.
    Nearest:
      type: object
      description: A solvable board that differs in few cells.
      required:
      - status
      - changes
      - lower_bound
      - board
      properties:
        status:
          $ref: '#/components/schemas/Proof'
        stopped:
          $ref: '#/components/schemas/Stopped'
          description: Only for `feasible`.
        changes:
          type: integer
          format: int64
          description: |-
            In how many cells it differs. With two states, that is also the fewest lights that can be
            left wrong.
          minimum: 0
        lower_bound:
          type: integer
          format: int64
          description: It is proven that no fewer changes will do.
          minimum: 0
        board:
          type: array
          items:
            type: string
    Outcomes:
      type: object
      description: How many boards ended in each way.
      required:
      - solved
      - unsolvable
      - timeout
      - state_cap
      properties:
        solved:
          type: integer
          minimum: 0
        unsolvable:
          type: integer
          minimum: 0
        timeout:
          type: integer
          minimum: 0
        state_cap:
          type: integer
          minimum: 0
    Pattern:
      anyOf:
      - type: array
        items:
          type: array
          items:
            type: integer
            format: int32
      - type: string
      description: '`plus`, `diagonal`, `square`, `knight`, `row_column`, `neighbours`, or `[row, col]` offsets.'
    PlayedPress:
      type: object
      description: 'A player''s press: of the cell at `row` and `col`, or of a `button`.'
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
        button:
          type: integer
          format: int32
          minimum: 0
        times:
          type: integer
          format: int64
          description: By default 1. With `reversible` it may be negative, for presses backwards.
      additionalProperties: false
    Png:
      type: string
      format: binary
      description: A picture.
    Press:
      type: object
      description: Presses of the cell at `row` and `col`; or, where the puzzle has `buttons`, of one `button`.
      required:
      - times
      properties:
        row:
          type: integer
          format: int32
          minimum: 0
        col:
          type: integer
          format: int32
          minimum: 0
        button:
          type: integer
          format: int32
          minimum: 0
        times:
          type: integer
          format: int64
          description: How often in a row. It is never 0, and is negative for presses backwards.
    Presses:
      anyOf:
      - type: array
        items:
          $ref: '#/components/schemas/PlayedPress'
      - type: array
        items:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        description: A `[row, col]` pair for each.
      - type: array
        items:
          type: integer
          format: int32
        description: With `buttons` or `masks`, the number of a button for each.
      - type: string
      description: |-
        A list, or a text of numbers such as `0,0 1,2`: a row and a column for each press, or with
        `buttons` or `masks` a button.
    Problem:
      type: object
      description: An error, as RFC 9457 describes it.
      required:
      - status
      - title
      - code
      - detail
      properties:
        status:
          type: integer
          format: int32
          minimum: 0
        title:
          type: string
        code:
          $ref: '#/components/schemas/Code'
        cause:
          $ref: '#/components/schemas/Cause'
          description: Where one `code` covers cases that a program must tell apart.
        detail:
          type: string
          description: The cause, the place and the mend, for people. Its wording may change.
        pointer:
          type: string
          description: A JSON Pointer to the field at fault, if there is one.
    Progress:
      type: object
      required:
      - moves
      - lower_bound
      - elapsed_us
      properties:
        moves:
          type:
          - integer
          - 'null'
          format: int64
          description: The fewest presses found so far. Null before the first solution.
          minimum: 0
        cost:
          type: integer
          format: int64
          description: 'With `costs`: what those presses cost. `lower_bound` is then a bound on this.'
          minimum: 0
        lower_bound:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        done:
          type: number
          format: double
          description: How much of the proof is done, from 0 to 1, where the search knows it.
        elapsed_us:
          type: integer
          format: int64
          minimum: 0
    ProgressLine:
      type: object
      description: 'Sent when a figure improves: at most ten times a second, and at least every 5 s.'
      required:
      - progress
      properties:
        progress:
          $ref: '#/components/schemas/Progress'
    Proof:
      type: string
      description: '`optimal`: it is proven that none is better. `feasible`: the best found within the limits.'
      enum:
      - optimal
      - feasible
    PuzzleRequest:
      type: object
      required:
      - board
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The state of each cell.
        rows:
          type: integer
          description: The board's rows. It cuts a flat list or a single line into rows, and says that blank lines do not part boards.
          minimum: 1
        cols:
          type: integer
          description: The board's columns. It too cuts a flat list or a single line into rows.
          minimum: 1
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          type: boolean
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          type: boolean
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        costs:
          $ref: '#/components/schemas/Costs'
          description: What one press of each button costs. The answer has the least `cost`, and of those the fewest `moves`. Only in the mode `free`, and only for solve, batch and check.
        most_presses:
          $ref: '#/components/schemas/MostPresses'
          description: How often each button may be pressed, forwards and backwards together. Only in the mode `free`, and only for solve, batch and check.
        id:
          $ref: '#/components/schemas/Id'
          description: The caller's own name for the puzzle. The answer repeats it.
        par:
          type: integer
          description: The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
          maximum: 4294967295
          minimum: 0
        meta:
          $ref: '#/components/schemas/Meta'
          description: For notes of your own. It is not read.
        timeout_ms:
          type: integer
          description: How long the whole request may take, any wait for a core included.
          minimum: 1
        compact:
          type: boolean
          description: Leaves `presses` out. That is always so above 65,536 cells.
        solutions:
          type: integer
          description: Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
          minimum: 0
        nearest:
          type: boolean
          description: For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
        echo:
          type: boolean
          description: 'Adds `puzzle` to the answer: the puzzle as it was read.'
        presses:
          $ref: '#/components/schemas/Presses'
          description: The presses so far. A puzzle of a batch that has them is checked, and not solved.
        grade:
          type: boolean
          description: Adds `grade` to the answer for the `presses`. One that is forbidden or off the board then ends the replay, and is no error.
      additionalProperties: false
    RaceOutcome:
      type: string
      description: What an algorithm itself reached.
      enum:
      - solved
      - unsolvable
      - timeout
      - state_cap
    RaceResult:
      type: object
      required:
      - algorithm
      - outcome
      - fallback
      - moves
      - presses
      - optimal
      - work
      - time
      properties:
        algorithm:
          $ref: '#/components/schemas/Algorithm'
        outcome:
          $ref: '#/components/schemas/RaceOutcome'
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Algorithm'
            description: '`greedy` if this algorithm hit a limit and greedy''s answer stands in. Else null.'
          - type: 'null'
        moves:
          type:
          - integer
          - 'null'
          format: int64
          description: -1 if unsolvable, and null without an answer.
        presses:
          type: array
          items:
            $ref: '#/components/schemas/Press'
          description: In the order played.
        optimal:
          type:
          - boolean
          - 'null'
          description: Whether `moves` equals the reference's. Null for a fallback, and without an answer.
        work:
          type: integer
          format: int64
          description: Patterns, nodes or states visited in one run.
          minimum: 0
        time:
          $ref: '#/components/schemas/Timing'
          description: This algorithm's own time, never the fallback's.
    RatedPuzzle:
      type: object
      required:
      - puzzle
      properties:
        puzzle:
          $ref: '#/components/schemas/PuzzleRequest'
        moves:
          type: integer
          description: It is taken as the puzzle's `par`.
          maximum: 4294967295
          minimum: 0
      additionalProperties: false
    SolveAnswer:
      type: object
      required:
      - status
      - moves
      - lower_bound
      - goal
      - rows
      - cols
      - states
      - method
      - elapsed_us
      properties:
        id:
          description: The puzzle's own string or number, if it has one.
        status:
          $ref: '#/components/schemas/Status'
        stopped:
          $ref: '#/components/schemas/Stopped'
          description: Only for `feasible` and `unknown`.
        moves:
          type:
          - integer
          - 'null'
          format: int64
          description: The presses in the solution; -1 if unsolvable, and null if unknown.
        cost:
          type: integer
          format: int64
          description: 'With `costs`: what those presses cost together. Left out without a solution.'
          minimum: 0
        lower_bound:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            It is proven that no solution has fewer moves, or with `costs` that none costs less. Null
            without a solution.
          minimum: 0
        par_holds:
          type:
          - boolean
          - 'null'
          description: 'With `par`: whether that is the minimum. Null while the bounds leave it open.'
        goal:
          type: string
          description: The state reached, or `board`. Without a solution, the goal that was asked for.
        presses:
          type: array
          items:
            $ref: '#/components/schemas/Press'
          description: |-
            The solution, in reading order; left out if `compact`, unless there is no `grid`. Outside the
            mode `free` it is in the order to play. In the mode `bounded` each is a turn, and an optimal
            answer has the fewest turns of all that have the fewest presses.
        grid:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            How often to press each cell forwards, a hex digit each. With `buttons`, one row with a digit
            for each. Null outside the mode `free`, and may be with counters, dials of any size, costs or
            limits.
        certificate:
          type: array
          items:
            type: string
          description: |-
            A weight for each cell, in hex, with `_` at holes. Modulo `states`, no press changes the
            weighted sum of the cells, yet the board's sum differs from the goal's. Not for goal `any`,
            nor for a board that only its mode keeps from being solved, nor where `method` is `lattice`.
        rows:
          type: integer
          minimum: 0
        cols:
          type: integer
          minimum: 0
        states:
          $ref: '#/components/schemas/States'
        solution_count:
          type:
          - string
          - 'null'
          description: |-
            How many solutions reach this goal, in decimal. Left out if unknown, and null where
            `grid` is.
        optimal_count:
          type:
          - string
          - 'null'
          description: |-
            With `solutions`: how many optimal solutions there are, in decimal. Null unless proven in
            time.
        solutions:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
          description: |-
            Their grids, sorted: up to the number asked for, and no more cells than `max_cells`.
            Null when `optimal_count` is.
        solutions_stopped:
          $ref: '#/components/schemas/Stopped'
          description: Why those two are null.
        nearest:
          $ref: '#/components/schemas/Nearest'
          description: With `nearest`, for an unsolvable board.
        puzzle:
          $ref: '#/components/schemas/PuzzleRequest'
          description: 'With `echo`: the puzzle as it was read, in the form that generate writes.'
        method:
          type: array
          items:
            type: string
          description: The names of the methods that gave the answer. They are for people, and may change.
        elapsed_us:
          type: integer
          format: int64
          description: Microseconds from the body's arrival to the finished answer, before encoding.
          minimum: 0
      examples:
      - cols: 5
        elapsed_us: 3
        goal: B
        grid:
        - '00001'
        - '00000'
        - '00000'
        - '00000'
        - '10000'
        lower_bound: 2
        method:
        - reduction
        moves: 2
        presses:
        - col: 4
          row: 0
          times: 1
        - col: 0
          row: 4
          times: 1
        rows: 5
        solution_count: '27'
        states: 3
        status: optimal
    SolveRequest:
      type: object
      required:
      - board
      properties:
        board:
          $ref: '#/components/schemas/Board'
          description: The state of each cell.
        rows:
          type: integer
          description: The board's rows. It cuts a flat list or a single line into rows, and says that blank lines do not part boards.
          minimum: 1
        cols:
          type: integer
          description: The board's columns. It too cuts a flat list or a single line into rows.
          minimum: 1
        game:
          $ref: '#/components/schemas/Game'
          description: '`flipflop` (R→G→B→R) or `lights_out` (off→on→off). By default, what the board''s symbols show.'
        goal:
          $ref: '#/components/schemas/Goal'
          description: 'By default the last state: blue, **on**, or `states` − 1. The handheld game wants `off`.'
        states:
          $ref: '#/components/schemas/States'
          description: How many states a cell has. Up to 16, a cell in a string is one hex digit, and above that cells are decimal and stand apart. Only solve, batch and check take more than 16, or a list.
        symbols:
          $ref: '#/components/schemas/Symbols'
          description: The board's own symbols in state order, such as `NESW`, or a list of words. Sets `states`.
        mode:
          $ref: '#/components/schemas/Mode'
          description: By default `free`. In any other, order matters. In `lit`, `unlit` and `alternate`, button i of `buttons` or `masks` sits on cell i.
        first:
          $ref: '#/components/schemas/First'
          description: Only with the mode `alternate`. By default either.
        reversible:
          allOf:
          - type: boolean
            default: false
          description: Whether each button can also be pressed backwards, which undoes one press and counts as one move. Such presses have a negative `times`. Only in the modes `free` and `bounded`.
        layout:
          $ref: '#/components/schemas/Layout'
          description: How the cells lie. By default `grid`, and no other can go with `edges` or `wrap`.
        edges:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Edge'
          description: A graph, as the pairs of cells that are neighbours. It cannot go with `layout` or `wrap`.
        pattern:
          $ref: '#/components/schemas/Pattern'
          description: What a press touches. By default `plus`. Off the grid there is only that, and `neighbours`.
        wrap:
          allOf:
          - type: boolean
            default: false
          description: Whether opposite edges meet. A cell that one press reaches twice advances once.
        locked:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Cell'
          description: Cells that change but cannot be pressed.
        buttons:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              minimum: 0
          description: For each button, the row-major indices of the cells that it advances. An index listed twice advances twice. It cannot go with `masks`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        masks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mask'
          description: For each button, how far it moves each cell, in reading order. A negative number moves the cell back. It cannot go with `buttons`, `pattern`, `wrap`, `locked`, `layout` or `edges`.
          minItems: 1
        costs:
          $ref: '#/components/schemas/Costs'
          description: What one press of each button costs. The answer has the least `cost`, and of those the fewest `moves`. Only in the mode `free`, and only for solve, batch and check.
        most_presses:
          $ref: '#/components/schemas/MostPresses'
          description: How often each button may be pressed, forwards and backwards together. Only in the mode `free`, and only for solve, batch and check.
        id:
          $ref: '#/components/schemas/Id'
          description: The caller's own name for the puzzle. The answer repeats it.
        par:
          type: integer
          description: The minimum that the puzzle claims. The answer says in `par_holds` whether that is true.
          maximum: 4294967295
          minimum: 0
        meta:
          $ref: '#/components/schemas/Meta'
          description: For notes of your own. It is not read.
        timeout_ms:
          allOf:
          - type: integer
            default: 5000
            minimum: 1
          description: How long the whole request may take, any wait for a core included.
        compact:
          allOf:
          - type: boolean
            default: false
          description: Leaves `presses` out. That is always so above 65,536 cells.
        solutions:
          type: integer
          description: Counts the optimal solutions, and lists up to so many. Only in the mode `free`.
          minimum: 0
        nearest:
          allOf:
          - type: boolean
            default: false
          description: For an unsolvable board, finds the fewest cells to set otherwise. Only in the mode `free`.
        echo:
          allOf:
          - type: boolean
            default: false
          description: 'Adds `puzzle` to the answer: the puzzle as it was read.'
      additionalProperties: false
    States:
      anyOf:
      - type: integer
        maximum: 1000000
        minimum: 2
      - type: string
      - type: array
        items: {}
      description: 'How many states each cell has: a number; or `infinite`, for a counter that never goes round; or a list with one of those for each cell, in reading order.'
    Status:
      type: string
      description: '`optimal`: `moves`, or with costs `cost`, is the proven minimum. `feasible`: the best found when the search was `stopped`. `unsolvable`: proven to have no solution. `unknown`: it was stopped before any answer.'
      enum:
      - optimal
      - feasible
      - unsolvable
      - unknown
    Stopped:
      type: string
      description: Why work ended early. With `time`, a longer `timeout_ms` may do. Only `solutions_stopped` and a grade can be `out_of_reach`, which means that none that is allowed would.
      enum:
      - time
      - memory
      - shutdown
      - out_of_reach
    Summary:
      type: object
      required:
      - algorithm
      - outcomes
      - fallbacks
      - mean_moves
      - mean_moves_with_fallbacks
      - time
      - time_finished
      - median_us
      - median_work
      - mean_work
      properties:
        algorithm:
          $ref: '#/components/schemas/Algorithm'
        outcomes:
          $ref: '#/components/schemas/Outcomes'
        fallbacks:
          type: integer
          description: The boards on which greedy's answer stands in.
          minimum: 0
        mean_moves:
          type:
          - number
          - 'null'
          format: double
          description: Over the boards that this algorithm solved itself. Null if there are none.
        mean_moves_with_fallbacks:
          type:
          - number
          - 'null'
          format: double
          description: Over those, and the boards that a fallback solved.
        time:
          oneOf:
          - $ref: '#/components/schemas/Timing'
            description: |-
              Over each board's mean time, with `runs` counting boards. A board that hit a limit counts
              with its time until then.
          - type: 'null'
        time_finished:
          oneOf:
          - $ref: '#/components/schemas/Timing'
            description: The same, over just the boards on which it hit no limit.
          - type: 'null'
        median_us:
          type:
          - number
          - 'null'
          format: double
          description: |-
            The median over the boards of each one's median time, which no slow run can skew. A board
            that hit a limit counts with its time until then.
        median_work:
          type:
          - number
          - 'null'
          format: double
          description: The patterns, nodes or states visited on a board, counted likewise.
        mean_work:
          type:
          - number
          - 'null'
          format: double
    Symbols:
      anyOf:
      - type: string
      - type: array
        items:
          type: string
      description: A character for each state, or a word for each.
    Timing:
      type: object
      description: Wall times in microseconds.
      required:
      - runs
      - min_us
      - median_us
      - mean_us
      - max_us
      - cpu_us
      properties:
        runs:
          type: integer
          minimum: 0
        min_us:
          type: number
          format: double
        median_us:
          type: number
          format: double
        mean_us:
          type: number
          format: double
        max_us:
          type: number
          format: double
        cpu_us:
          type: number
          format: double
          description: The thread's mean CPU time.
  responses:
    BadRequest:
      description: The body is not valid UTF-8, UTF-16 or JSON
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: malformed_body
            detail: 'The JSON is broken: EOF while parsing a value at line 1 column 9. It may be cut short.'
            status: 400
            title: Bad Request
    ContentTooLarge:
      description: The body is too large
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: body_too_large
            detail: The body has more bytes than the limit of 16777216 (--max-body-bytes).
            status: 413
            title: Content Too Large
    InternalServerError:
      description: The service hit a bug
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: The service hit a bug. Please report it, with the request that caused it.
            status: 500
            title: Internal Server Error
    RequestTimeout:
      description: The body did not arrive in time
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: request_timeout
            detail: The body did not arrive within 30000 ms (--body-timeout-ms).
            status: 408
            title: Request Timeout
    ServiceUnavailable:
      description: The service is full or stopping
      headers:
        Retry-After:
          schema:
            type: integer
          description: The seconds to wait before sending the request again
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: overloaded
            detail: The service has as many long jobs of this kind as it can take (--queue). Try again shortly.
            status: 503
            title: Service Unavailable
    Unauthorized:
      description: The service has an API key, and the request lacks it
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unauthorized
            detail: 'This service needs its API key. Send `Authorization: Bearer <key>`.'
            status: 401
            title: Unauthorized
    UnprocessableContent:
      description: The request cannot be carried out as written
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unknown_field
            detail: There is no field `gaol`. Did you mean `goal`?
            pointer: /gaol
            status: 422
            title: Unprocessable Content
    UnsupportedMediaType:
      description: The body has another `Content-Encoding` than gzip
      headers:
        X-Request-Id:
          schema:
            type: string
          description: The caller's own ID for the request, or else a new one
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unsupported_encoding
            detail: The only `Content-Encoding` that is read is `gzip`, applied once.
            status: 415
            title: Unsupported Media Type
  parameters:
    X-Request-Id:
      name: X-Request-Id
      in: header
      description: 'Names the request in the log: up to 128 letters, digits and `-_.:/+=`'
      required: false
      schema:
        type: string
    traceparent:
      name: traceparent
      in: header
      description: The caller's trace, as W3C Trace Context writes it
      required: false
      schema:
        type: string
  securitySchemes:
    api_key:
      type: http
      scheme: bearer
tags:
- name: solve
  description: Minimum solutions, or proofs that there are none
- name: race
  description: Classic algorithms side by side, with measured times
- name: play
  description: Boards, hints and facts for a game
- name: operate
  description: Probes and metrics
