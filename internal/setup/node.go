package setup

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"strings"

	"aponta/internal/text"
)

// askNode gives a job to js/setup/main.ts, which has the JavaScript parser and sees packages as the app does.
func (e *Env) askNode(ctx context.Context, name string, input, result any) error {
	encoded, err := json.Marshal(input)
	if err != nil {
		return err
	}
	var complaint strings.Builder
	helper := exec.CommandContext(ctx, e.Node, e.built("setup.cjs"), name)
	helper.Stdin = bytes.NewReader(encoded)
	helper.Stderr = &complaint
	output, err := helper.Output()
	if err == nil {
		err = json.Unmarshal(output, result)
	}
	if err != nil {
		return text.T("setup.helperFailed", strings.TrimSpace(err.Error()+"\n"+complaint.String()))
	}
	return nil
}
