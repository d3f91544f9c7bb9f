package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aponta/internal/agent/agents"
	"aponta/internal/request"
	"aponta/internal/text"
	"aponta/internal/wire"
)

func agentsCommand() *cobra.Command {
	command := &cobra.Command{Use: "agents", Short: "List the conversations open in this project", Args: noArguments}
	asJSON := command.Flags().Bool("json", false, "print an array of {id, agent, name, cwd, status, …}")
	command.RunE = func(command *cobra.Command, _ []string) error {
		found, err := call[wire.Agents](command.Context(), "agents", nil)
		if err != nil {
			return err
		}
		for _, note := range found.Notes {
			remark(note)
		}
		if *asJSON {
			// Scripts are promised one of the three agents that we push to.
			return printJSON(slices.DeleteFunc(found.Conversations, func(c request.Conversation) bool {
				return c.Agent == request.AgentMCP
			}))
		}
		return printAgents(found.Conversations)
	}
	return command
}

func printAgents(conversations []request.Conversation) error {
	if len(conversations) == 0 {
		remark(text.T("cli.noAgents", agents.Programs()))
		return nil
	}
	headings := []string{"ID", "AGENT", "NAME", "STATUS", "FOLDER"}
	alike := sharesAnAgent(conversations)
	if alike {
		headings = append(headings, "STARTED", "LAST PROMPT")
	}
	rows := [][]string{headings}
	for _, c := range conversations {
		status := string(c.Status)
		if !c.Problem.IsZero() {
			status = "unreachable"
			defer remark(text.T("cli.about", c.ID, c.Problem))
		}
		row := []string{c.ID, c.Agent, oneLine(c.Name, 40), status, c.Cwd}
		if alike {
			row = append(row, localTime(c.Started), cmp.Or(oneLine(c.LastPrompt, 40), "-"))
		}
		rows = append(rows, row)
	}
	return printTable(rows)
}

func sharesAnAgent(conversations []request.Conversation) bool {
	agents := map[string]bool{}
	for _, c := range conversations {
		agents[c.Agent] = true
	}
	return len(agents) < len(conversations)
}

func localTime(at time.Time) string {
	if at.IsZero() {
		return "-"
	}
	return at.Local().Format(time.DateTime)
}

func requestsCommand() *cobra.Command {
	command := &cobra.Command{Use: "requests [ID]", Short: "List requests, oldest first", Args: atMostOneID}
	flags := command.Flags()
	asJSON := flags.Bool("json", false, "print an array of {id, state, text, …}")
	goAhead := flags.Bool("go-ahead", false, "first release the held queue that ID is in, or else the oldest")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *goAhead {
			if _, err := call[request.Request](command.Context(), "release", refOf(args)); err != nil {
				return err
			}
		}
		requests, err := call[[]request.Request](command.Context(), "requests", nil)
		if err != nil {
			return err
		}
		if id := refOf(args).ID; id != "" {
			requests = slices.DeleteFunc(requests, func(r request.Request) bool { return r.ID != id })
			if len(requests) == 0 {
				return text.T("dispatch.noRequest", id)
			}
		}
		if *asJSON {
			return printJSON(requests)
		}
		return printRequests(requests)
	}
	return command
}

func printRequests(requests []request.Request) error {
	if len(requests) == 0 {
		remark(text.T("cli.noRequests"))
		return nil
	}
	rows := [][]string{{"ID", "STATE", "WHEN", "TO", "REQUEST", "NOTE"}}
	for _, r := range requests {
		to := "-"
		if r.Target != nil {
			to = oneLine(r.Target.Name, 24)
		}
		words := oneLine(r.Text, 40)
		if len(r.Notes) > 0 {
			words = say(text.T("cli.review"))
		}
		rows = append(rows, []string{r.ID, string(r.State), localTime(r.Created), to, words, oneLine(say(r.Why), 200)})
		for _, note := range r.Notes {
			rows = append(rows, []string{"", "", "", "", oneLine(fmt.Sprintf("%d. %s", note.Number, note.Text), 40), aboutNote(note)})
		}
	}
	return printTable(rows)
}

// aboutNote gives a note's page, its first place as it was at the pick, and whether the turn left it unchanged.
func aboutNote(note request.Note) string {
	parts := []string{oneLine(note.Page.Route, 60)}
	if len(note.Summaries) > 0 && len(note.Summaries[0].Spots) > 0 {
		parts = append(parts, note.Summaries[0].Spots[0].Place.String())
	}
	if note.Result != nil && note.Result.Unchanged {
		parts = append(parts, say(text.T("cli.unchanged")))
	}
	return strings.Join(parts, "  ")
}
