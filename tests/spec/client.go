// Solves a board through the Go client that OpenAPI Generator made from openapi.yaml.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	api "flipflop"
)

func main() {
	settings := api.NewConfiguration()
	settings.Servers = api.ServerConfigurations{{URL: os.Args[1]}}
	client := api.NewAPIClient(settings)

	text := "RRG/RGG"
	request := api.NewSolveRequest(api.Board{String: &text})
	answer, _, err := client.SolveAPI.Solve(context.Background()).SolveRequest(*request).Execute()
	if err != nil || answer.Status != api.STATUS_OPTIMAL || answer.GetMoves() != 3 || len(answer.Presses) != 3 {
		log.Fatal(answer, err)
	}

	made, _, err := client.PlayAPI.Generate(context.Background()).GenerateRequest(*api.NewGenerateRequest()).Execute()
	if err != nil {
		log.Fatal(err)
	}
	level := made.Puzzles[0]
	request = api.NewSolveRequest(level.Puzzle.Board)
	answer, _, err = client.SolveAPI.Solve(context.Background()).SolveRequest(*request).Execute()
	if err != nil || answer.GetMoves() != level.Moves {
		log.Fatal(answer, err)
	}
	fmt.Println("OpenAPI Generator's Go client solved its boards.")
}
